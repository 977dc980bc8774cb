package providertest

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

// gaps are what a provider may fail to do.
type gaps struct {
	declares bool
	declared []provider.Gap
	met      sync.Map // of provider.Gap
}

func gapsOf(p provider.Provider) *gaps {
	if declarer, ok := p.(provider.Declarer); ok {
		return &gaps{declares: true, declared: declarer.Gaps()}
	}
	return &gaps{}
}

func (g *gaps) checkAllMet(t *testing.T) {
	t.Helper()
	if only := flag.Lookup("test.run"); only != nil && strings.Contains(only.Value.String(), "/") {
		return // the rule that meets a gap may have been left out
	}
	for _, gap := range g.declared {
		if _, met := g.met.Load(gap); !met {
			t.Errorf("the provider declares that it cannot %s, and no rule failed with that", gap)
		}
	}
}

// A ruleOver ends a rule early, and passes it.
type ruleOver string

func (t *trial) run(r rule) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case ruleOver:
			t.Log(reason)
		default:
			panic(reason)
		}
	}()
	r.test(t)
}

// endAtGap ends the rule if an error is a gap that the provider may have.
func (t *trial) endAtGap(err error) {
	var gap provider.Gap
	// A script that cannot be stopped has cost its tab, which its own code says.
	if (errors.Is(err, browser.ErrUnsupported) || errors.Is(err, browser.ErrPageUnresponsive)) && errors.As(err, &gap) && (!t.gaps.declares || slices.Contains(t.gaps.declared, gap)) {
		t.gaps.met.Store(gap, true)
		panic(ruleOver("the provider cannot " + gap))
	}
}

// onlyForDeclarers ends a rule that asks more of a provider than its required interfaces promise.
func (t *trial) onlyForDeclarers() {
	if !t.gaps.declares {
		panic(ruleOver("the provider is no provider.Declarer"))
	}
}

// isChromium is for the few things on which engines differ by design.
func (t *trial) isChromium() bool {
	return t.eval(`'userAgentData' in navigator || 'webkitTemporaryStorage' in navigator`) == "true"
}
