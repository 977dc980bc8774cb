// Package chromedp is the provider that speaks the Chrome DevTools Protocol
// directly. It needs Chromium and nothing else.
//
//	b, err := chromedp.New(ctx, browser.Config{})
//
// It uses chromedp's transports, key table and typed protocol, and routes
// sessions itself: chromedp's own targets cannot be set up while they are
// paused, which popups and cross-site frames need, and they mirror the DOM.
package chromedp

import (
	"context"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
)

// New starts a browser. It is short for [browser.Open] with [Provider].
func New(ctx context.Context, cfg browser.Config) (browser.Browser, error) {
	return browser.Open(ctx, cfg, Provider())
}

// Provider returns the provider named "chromedp".
func Provider() provider.Provider { return engine{} }

type engine struct{}

func (engine) Name() string { return "chromedp" }

func (engine) Abilities(opts provider.LaunchOptions) []provider.Ability {
	return devtools.Abilities(opts)
}

func (e engine) Gaps() []provider.Gap { return seam.Declared(e) }

func (engine) Requirements(opts provider.LaunchOptions) []provider.Requirement {
	if opts.Remote != nil {
		return nil
	}
	return []provider.Requirement{chromium.Requirement(opts)}
}

func (e engine) Launch(ctx context.Context, opts provider.LaunchOptions) (provider.Browser, error) {
	return seam.Construct(ctx, e, opts)
}

func (engine) LaunchWithArgs(ctx context.Context, opts provider.LaunchOptions, args []string) (provider.Browser, error) {
	return launch(ctx, opts, chromium.Start{Args: args})
}
