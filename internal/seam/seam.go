// Package seam reads what a provider can do, through any wrappers, and gives
// one that does not declare it the shape of one that does.
package seam

import (
	"fmt"
	"slices"

	"github.com/browser/browser/provider"
)

// As returns v as a T, or else the first such value along its chain of Unwrap methods.
func As[T, V any](v V) (T, bool) {
	for {
		found, ok := any(v).(T)
		wrapper, wraps := any(v).(interface{ Unwrap() V })
		if ok || !wraps {
			return found, ok
		}
		v = wrapper.Unwrap()
	}
}

// Gaps returns what a provider is known not to do. One that is not [provider.Able] may have more, which show when they are met.
func Gaps(p provider.Provider, opts provider.LaunchOptions) []provider.Gap {
	if able, ok := As[provider.Able](p); ok {
		return provider.Abilities(able.Abilities(opts)...)
	}
	gaps := []provider.Gap{provider.WebDriverServers}
	if declarer, ok := As[provider.Declarer](p); ok {
		gaps = append(gaps, declarer.Gaps()...)
	}
	// A constructor of what is wrapped does not count, for it would go round the wrapper.
	if _, ok := p.(provider.ArgsLauncher); !ok {
		gaps = append(gaps, provider.BrowserArgs)
	}
	if _, ok := p.(provider.ProfileOpener); !ok {
		gaps = append(gaps, provider.Profiles)
	}
	if _, ok := p.(provider.Attacher); !ok {
		gaps = append(gaps, provider.Attaching)
	}
	return gaps
}

// Refusals has, for each of a provider's gaps, the error of asking for that.
type Refusals map[provider.Gap]error

// RefusalsOf returns those of [Gaps]. Each says so if only a remote browser has the gap.
func RefusalsOf(p provider.Provider, opts provider.LaunchOptions) Refusals {
	refusals, everywhere := Refusals{}, Gaps(p, provider.LaunchOptions{})
	for _, gap := range Gaps(p, opts) {
		if refusals[gap] = gap; opts.Remote != nil && !slices.Contains(everywhere, gap) {
			refusals[gap] = fmt.Errorf("%w in a remote browser", gap)
		}
	}
	return refusals
}

// Declared returns a provider's gaps as a [provider.Declarer] lists them.
func Declared(p provider.Able) []provider.Gap {
	return provider.Abilities(append(p.Abilities(provider.LaunchOptions{}), provider.BrowserArgs, provider.Profiles, provider.Attaching)...)
}

// Wanted returns the abilities that a launch takes.
func Wanted(opts provider.LaunchOptions) (wanted []provider.Ability) {
	if opts.Remote != nil && opts.Remote.Attach {
		wanted = append(wanted, provider.Attaching)
	}
	if opts.Remote != nil && opts.Remote.WebDriver {
		wanted = append(wanted, provider.WebDriverServers)
	}
	if opts.Local != nil && opts.Local.Profile != "" {
		wanted = append(wanted, provider.Profiles)
	}
	if opts.Local != nil && len(opts.Local.Args) > 0 {
		wanted = append(wanted, provider.BrowserArgs)
	}
	return wanted
}

// IsBrowser reports whether a requirement is for a browser itself.
func IsBrowser(need provider.Requirement) bool {
	return need.Tool == provider.Chromium || need.Tool == provider.Firefox
}
