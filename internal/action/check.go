package action

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/browser/browser/internal/target"
)

// BatchLimit is how many steps one batch may have.
const BatchLimit = 1000

// Check finds what is wrong with an action or its targets, before any step of a batch is run.
func Check(a Action) error {
	step := a.Redacted(new(Scope))
	_, err := targetsOf(step.Ref, step.To)
	return cmp.Or(a.Check(), err)
}

func targetsOf(sources ...string) (all []target.Target, err error) {
	for _, source := range sources {
		if source == "" {
			continue
		}
		t, err := target.Parse(source)
		if err != nil {
			return nil, err
		}
		all = append(all, t)
	}
	return all, nil
}

// CheckStored is [Check] for a step in a file. That can have no ref, and no argument in vain.
func (s Wire[L, D]) CheckStored() error {
	a := s.action()
	if err := Check(a); err != nil {
		return err
	}
	if stray := s.beyond(a.Redacted(new(Scope))); stray != nil {
		return fmt.Errorf("%s takes no %s", s.Action, strings.Join(stray, " or "))
	}
	targets, _ := targetsOf(s.Ref, s.To) // they have been checked
	if slices.ContainsFunc(targets, func(t target.Target) bool { return t.Refs() != nil }) {
		return errors.New(`a ref holds in one session only; write a target, such as button "Save"`)
	}
	return nil
}
