// Package action has one type for each thing that a person does in a page.
// Package session runs them, and nothing else does.
package action

import (
	"time"

	"github.com/browser/browser/internal/drive"
)

// An Action is a value that says what to do.
type Action interface {
	// Check finds what is wrong with the arguments, before any step of a batch is run.
	Check() error
	// Plan returns the stages for the runner, when the action's turn has come.
	Plan(*Scope) (*drive.Action, error)
	// Redacted returns the action as logs, traces and recordings may have it, by
	// what its scope has seen so far. It is the only form in which they get one.
	Redacted(*Scope) Step
}

// unchecked is embedded in an action that has nothing to check before its turn.
type unchecked struct{}

// Check implements [Action].
func (unchecked) Check() error { return nil }

// AtOnce is an action that does not wait for its effects.
type AtOnce struct{ Action }

// Plan implements [Action].
func (a AtOnce) Plan(s *Scope) (*drive.Action, error) {
	plan, err := a.Action.Plan(s)
	if err != nil {
		return nil, err
	}
	return plan.AtOnce(), nil
}

// Insisting is an action as [drive.Action.Insisting] makes it.
type Insisting struct {
	Action
	Patience time.Duration
}

// Plan implements [Action].
func (a Insisting) Plan(s *Scope) (*drive.Action, error) {
	plan, err := a.Action.Plan(s)
	if err != nil {
		return nil, err
	}
	return plan.Insisting(a.Patience), nil
}
