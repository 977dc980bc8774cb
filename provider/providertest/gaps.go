package providertest

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
)

// gaps are what a provider may fail to do.
type gaps struct {
	// An able provider has declared every gap. A declarer may not know of those that no interface or error shows.
	able, declares bool
	declared       []provider.Gap
	met            sync.Map // of provider.Gap
}

func gapsOf(p provider.Provider) *gaps {
	g := &gaps{declared: seam.Gaps(p, provider.LaunchOptions{})}
	_, g.able = seam.As[provider.Able](p)
	_, g.declares = seam.As[provider.Declarer](p)
	g.declares = g.declares || g.able
	return g
}

// checkLaunches checks that the settings which a provider cannot start a browser with are refused.
func (g *gaps) checkLaunches(t *testing.T, p provider.Provider, base browser.Config) {
	for gap, ask := range map[provider.Gap]func(*browser.Config){
		provider.BrowserArgs:      func(c *browser.Config) { c.Args = []string{"--disable-gpu"} },
		provider.Profiles:         func(c *browser.Config) { c.Profile = t.TempDir() },
		provider.Attaching:        func(c *browser.Config) { c.Remote = &browser.Remote{URL: "ws://127.0.0.1:9", Attach: true} },
		provider.WebDriverServers: func(c *browser.Config) { c.Remote = &browser.Remote{URL: "http://127.0.0.1:9", WebDriver: true} },
	} {
		if cfg := base; g.meet(gap) {
			ask(&cfg)
			if _, err := browser.Open(t.Context(), cfg, p); !errors.Is(err, browser.ErrUnsupported) || !errors.Is(err, gap) {
				t.Errorf("the provider cannot %s, and asking for that gave the error %v", gap, err)
			}
		}
	}
}

// meet reports whether the provider has declared a gap, which then counts as tested.
func (g *gaps) meet(gap provider.Gap) bool {
	g.met.Store(gap, true)
	return slices.Contains(g.declared, gap)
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
	if (errors.Is(err, browser.ErrUnsupported) || errors.Is(err, browser.ErrPageUnresponsive)) && errors.As(err, &gap) && (t.gaps.meet(gap) || !t.gaps.declares) {
		panic(ruleOver("the provider cannot " + gap))
	}
}

// onlyForDeclarers ends a rule that asks more of a provider than its required interfaces promise.
func (t *trial) onlyForDeclarers() {
	if !t.gaps.declares {
		panic(ruleOver("the provider declares nothing"))
	}
}

// lacks reports whether the provider has declared that it lacks an ability, so that the rule must
// check how the caller is told of that. It ends the rule for a provider that may not know of the ability.
func (t *trial) lacks(ability provider.Ability) bool {
	if t.gaps.meet(ability) {
		return true
	}
	t.onlyForAble()
	return false
}

// onlyForAble ends a rule that asks more of a provider than it could know of before it was [provider.Able].
func (t *trial) onlyForAble() {
	if !t.gaps.able {
		panic(ruleOver("the provider is not provider.Able"))
	}
}
