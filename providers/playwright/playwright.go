// Package playwright is the provider built on playwright-go. It needs Chromium,
// Node.js 20 or newer, and the Playwright driver, which [Install] fetches.
//
//	b, err := playwright.New(ctx, browser.Config{})
//
// It honours playwright-go's PLAYWRIGHT_NODEJS_PATH, PLAYWRIGHT_DRIVER_PATH and
// PLAYWRIGHT_CLI_PATH, and needs none of them if node is on PATH.
package playwright

import (
	"context"
	"errors"

	pw "github.com/mxschmitt/playwright-go"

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

// Provider returns the provider named "playwright".
func Provider() provider.Provider { return engine{} }

type engine struct{}

func (engine) Name() string { return "playwright" }

func (engine) Abilities(opts provider.LaunchOptions) []provider.Ability {
	return devtools.Abilities(opts)
}

func (e engine) Gaps() []provider.Gap { return seam.Declared(e) }

func (engine) Requirements(opts provider.LaunchOptions) []provider.Requirement {
	const remedy = "run `browserctl install --provider playwright`"
	needs := []provider.Requirement{
		{Tool: "Node.js", Probe: findNode, Remedy: remedy},
		{Tool: "Playwright driver", Probe: findDriver, Remedy: remedy},
	}
	if opts.Remote != nil {
		return needs
	}
	return append([]provider.Requirement{chromium.Requirement(opts)}, needs...)
}

func (e engine) Launch(ctx context.Context, opts provider.LaunchOptions) (provider.Browser, error) {
	return seam.Construct(ctx, e, opts)
}

func (engine) LaunchWithArgs(ctx context.Context, opts provider.LaunchOptions, args []string) (provider.Browser, error) {
	how := chromium.Start{Args: args}
	opts, hired, err := devtools.Hire(ctx, opts, how)
	if err != nil {
		return nil, err
	}
	b, err := awaitOrUndo(ctx, func() (provider.Browser, error) {
		b, err := launch(ctx, opts, hired, func(d *driver) (pw.Browser, error) { return start(ctx, d, opts, how) })
		if err != nil {
			return nil, err
		}
		return b, nil
	}, func(b provider.Browser) { _ = b.Close() })
	if err != nil {
		return nil, errors.Join(err, hired.Close()) // now, since the program may not wait for the undoing
	}
	return b, nil
}
