package chromedp

import (
	"context"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// A tab implements provider.Page.
type tab struct {
	*devtools.Page
	context *browserContext
	session *session
	id      target.ID
	opts    *provider.ContextOptions
	resumed chan struct{} // closed once the command that ends its first pause is on its way

	mu         sync.Mutex
	mouse      provider.Point
	held       provider.Button // empty if none is down
	challenged map[fetch.RequestID]bool
}

func (t *tab) ID() provider.PageID { return provider.PageID(t.id) }

// run sends commands once the tab is set up.
func (t *tab) run(ctx context.Context, commands ...devtools.Command) error {
	if _, err := t.Tab(ctx); err != nil {
		return err
	}
	return t.session.all(ctx, commands...)
}

func (t *tab) Navigate(ctx context.Context, url string) error {
	s, err := t.Tab(ctx)
	if err != nil {
		return err
	}
	result, err := devtools.Call(ctx, s, page.Navigate, page.NavigateParams{URL: url})
	if failure := devtools.NetworkError(result.ErrorText); failure != "" {
		return failure
	}
	return err
}

func (t *tab) Screenshot(ctx context.Context, clip *provider.Rect) ([]byte, error) {
	s, err := t.Tab(ctx)
	if err != nil {
		return nil, err
	}
	params := page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatPng}
	if clip != nil {
		params.Clip = &page.Viewport{X: clip.X, Y: clip.Y, Width: clip.Width, Height: clip.Height, Scale: 1}
		params.CaptureBeyondViewport = devtools.True()
	}
	result, err := devtools.Call(ctx, s, page.CaptureScreenshot, params)
	return result.Data, err
}

func (t *tab) Resize(ctx context.Context, width, height int) error {
	return t.run(ctx, metrics(t.opts.Emulation, width, height))
}

func (t *tab) Activate(ctx context.Context) error {
	return t.run(ctx, devtools.With(page.BringToFront, cdp.Empty{}))
}

func (t *tab) Close(ctx context.Context) error {
	// A popup that is closed while paused leaves its opener paused for good.
	select {
	case <-t.resumed:
	case <-ctx.Done():
	}
	err := devtools.Do(ctx, t.context.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
	if err != nil {
		return err
	}
	select {
	case <-t.session.detached:
	case <-t.session.conn.done:
	case <-ctx.Done():
	}
	return ctx.Err()
}
