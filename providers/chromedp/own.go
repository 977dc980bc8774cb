package chromedp

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// This file has the browser's own context. Commands name it by an empty ID, and its tabs by another.

// savePatience is how long a browser gets to write a lasting profile out.
const savePatience = 10 * time.Second

func (engine) OpenProfile(ctx context.Context, opts provider.ProfileOptions) (provider.Browser, provider.Context, error) {
	launchOptions, start := chromium.OnProfile(opts)
	b, err := connect(ctx, launchOptions, start)
	if err != nil {
		return nil, nil, err
	}
	c := &browserContext{opts: opts.Context}
	c.opts.IgnoreHTTPSErrors = opts.IgnoreHTTPSErrors
	if _, err = b.setUpContext(ctx, c); err == nil {
		err = b.root.all(ctx, autoAttach("page"))
	}
	if err != nil {
		return nil, nil, errors.Join(err, b.Close())
	}
	return b, c, nil
}

func (engine) Attach(ctx context.Context, launch provider.LaunchOptions, opts provider.ContextOptions) (provider.Browser, provider.Context, error) {
	b, err := connect(ctx, launch, chromium.Start{})
	if err != nil {
		return nil, nil, err
	}
	c := &browserContext{opts: opts, borrowed: true}
	if err = devtools.ClaimTabs(ctx, b.root); err == nil {
		c.foreign, err = devtools.IsolatedContexts(ctx, b.root)
	}
	if err == nil {
		err = b.gate.Guard(ctx, "", opts.AllowPage)
	}
	if err == nil {
		b.register(c)
		// The browser reports the open tabs before it replies.
		err = errors.Join(b.root.all(ctx, autoAttach("page")), devtools.DownloadTo(ctx, b.root, "", ""))
	}
	if err != nil {
		return nil, nil, errors.Join(err, b.Close())
	}
	c.awaitTabs(ctx)
	return b, c, nil
}

// awaitTabs gives the open tabs time to tell their addresses. One that is asleep or has a dialog never does.
func (c *browserContext) awaitTabs(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, devtools.BorrowPatience)
	defer cancel()
	c.mu.Lock()
	open := slices.Collect(maps.Values(c.tabs))
	c.mu.Unlock()
	for _, t := range open {
		_, _ = t.Tab(ctx)
	}
}

// ownerOf returns the context that a tab is for, or nil.
func (b *chrome) ownerOf(info *target.Info) *browserContext {
	b.mu.Lock()
	defer b.mu.Unlock()
	own := b.contexts[""]
	switch {
	case own == nil:
		return b.contexts[info.BrowserContextID]
	case own.borrowed && (own.foreign(info.BrowserContextID) || !devtools.MayBorrow(info.URL, &own.opts)):
		return nil
	}
	return own
}

// saveProfile lets the browser exit in good order. Otherwise it writes cookies only every 30 s.
func (b *chrome) saveProfile() {
	ctx, cancel := context.WithTimeout(context.Background(), savePatience)
	defer cancel()
	_ = devtools.Do(ctx, b.root, cdpbrowser.Close, cdp.Empty{}) // it may exit before it replies
	b.process.awaitExit(ctx)
}
