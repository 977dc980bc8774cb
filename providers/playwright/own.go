package playwright

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/emulation"
	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// This file has the browser's own context, which commands name by an empty ID.

// OpenProfile does not return early when ctx ends: its caller would unlock a profile that is still in use.
func (engine) OpenProfile(ctx context.Context, opts provider.ProfileOptions) (provider.Browser, provider.Context, error) {
	launchOptions, how := chromium.OnProfile(opts)
	var own pw.BrowserContext
	var downloads string
	b, err := launch(ctx, launchOptions, devtools.Hired{}, func(d *driver) (pw.Browser, error) {
		path, err := chromium.Find(launchOptions)
		if err != nil {
			return nil, err
		}
		options, err := persistentOptions(contextOptions(opts.Context), processOptions(ctx, path, d, launchOptions, how))
		if err != nil {
			return nil, err
		}
		downloads = filepath.Join(d.scratch.Dir, "downloads")
		options.IgnoreHttpsErrors, options.DownloadsPath = &opts.IgnoreHTTPSErrors, &downloads
		if own, err = d.Chromium.LaunchPersistentContext(opts.Dir, options); err != nil {
			return nil, startError(path, err)
		}
		return own.Browser(), nil
	})
	if err != nil {
		return nil, nil, err
	}
	b.lasting = true
	c := b.wrap(own, opts.Context)
	c.own = true
	// To hear of downloads, launch has undone what Playwright had set for this context.
	err = devtools.DownloadTo(ctx, b.root, "", downloads)
	if err := errors.Join(err, do(ctx, c.equip), c.identify(ctx, "")); err != nil {
		return nil, nil, errors.Join(err, b.Close())
	}
	return b, c, nil
}

// persistentOptions joins two kinds of options that share only their JSON. It does
// not use recode, which makes a nil map an empty one, and so would clear the browser's environment.
func persistentOptions(forContext pw.BrowserNewContextOptions, forProcess pw.BrowserTypeLaunchOptions) (joined pw.BrowserTypeLaunchPersistentContextOptions, err error) {
	for _, part := range []any{forContext, forProcess} {
		data, err := json.Marshal(part)
		if err == nil {
			err = json.Unmarshal(data, &joined)
		}
		if err != nil {
			return joined, err
		}
	}
	return joined, nil
}

func (engine) Attach(ctx context.Context, launchOptions provider.LaunchOptions, opts provider.ContextOptions) (provider.Browser, provider.Context, error) {
	b, err := launch(ctx, launchOptions, devtools.Hired{}, func(d *driver) (pw.Browser, error) {
		// Without its defaults, Playwright leaves downloads and emulation alone.
		return connect(ctx, d, launchOptions, pw.BrowserTypeConnectOverCDPOptions{NoDefaults: pw.Bool(true)})
	})
	if err != nil {
		return nil, nil, err
	}
	if err := devtools.ClaimTabs(ctx, b.root); err != nil {
		return nil, nil, errors.Join(err, b.Close())
	}
	contexts := b.browser.Contexts()
	if len(contexts) == 0 {
		return nil, nil, errors.Join(errors.New("the browser has no context of its own"), b.Close())
	}
	c := b.wrap(contexts[0], opts)
	c.own, c.borrowed = true, true
	b.attached.Store(c)
	open := slices.DeleteFunc(slices.Clone(c.context.Pages()), c.leavesAlone)
	if err := errors.Join(b.gate.Guard(ctx, "", opts.AllowPage), do(ctx, c.equip)); err != nil {
		return nil, nil, errors.Join(err, b.Close())
	}
	c.borrow(ctx, open)
	return b, c, nil
}

// leavesAlone reports whether a page is a person's that is not for the session, and then keeps its events from that.
func (c *browserContext) leavesAlone(page pw.Page) bool {
	if !c.borrowed || devtools.MayBorrow(page.URL(), &c.opts) {
		return false
	}
	c.hidden.Store(page, true)
	return true
}

// borrow takes in the tabs that were open before us. One that is asleep or has a dialog never answers.
func (c *browserContext) borrow(ctx context.Context, pages []pw.Page) {
	ctx, cancel := context.WithTimeout(ctx, devtools.BorrowPatience)
	defer cancel()
	var answering sync.WaitGroup
	for _, page := range pages {
		c.pageOpened(page)
		t := c.tabOf(page)
		if t == nil {
			continue
		}
		answering.Go(func() {
			_, _ = t.Tab(ctx)
			for _, frame := range page.Frames() {
				for _, source := range c.opts.PageScripts {
					_, _ = await(ctx, func() (any, error) { return frame.Evaluate(source + "\n;undefined") })
				}
			}
		})
	}
	answering.Wait()
}

// emulateSize sizes a borrowed tab until we detach. Playwright's own way would resize the window for good.
func emulateSize(ctx context.Context, s devtools.Session, width, height int) error {
	return devtools.Do(ctx, s, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: int64(width), Height: int64(height), ScreenWidth: int64(width), ScreenHeight: int64(height), DeviceScaleFactor: 1,
	})
}

func (c *browserContext) setUpBorrowed(ctx context.Context, s session) error {
	return errors.Join(
		emulateSize(ctx, s, c.opts.Emulation.Width, c.opts.Emulation.Height),
		devtools.Do(ctx, s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
	)
}

// announce tells a borrowed tab of its download, of which Playwright says nothing.
func (c *browserContext) announce(d *devtools.Download) {
	for _, page := range c.context.Pages() {
		if t := c.tabOf(page); t != nil && t.HasFrame(d.FrameID) {
			c.emit(page, d.LeftToBrowser())
		}
	}
}
