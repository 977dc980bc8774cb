// Package builtin is the one list of this module's providers.
package builtin

import (
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/providers/firefox"
	"github.com/browser/browser/providers/playwright"
)

// Providers has the default first.
var Providers = []provider.Provider{chromedp.Provider(), playwright.Provider(), firefox.Provider()}

// Names returns those of [Providers].
func Names() (names []string) {
	for _, p := range Providers {
		names = append(names, p.Name())
	}
	return names
}
