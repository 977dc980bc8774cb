package playwright

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/network"
	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (c *browserContext) VisitOrigins(ctx context.Context, origins []string, visit func(string, provider.Scripter) error) error {
	page, err := awaitOrUndo(ctx, c.newHiddenPage, func(page pw.Page) { _ = page.Close() })
	if err != nil {
		return err
	}
	// In an attached browser, a tab that is still closing when we leave would stay.
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_, _ = await(ctx, func() (struct{}, error) { return struct{}{}, page.Close() })
	}()
	s, err := await(ctx, func() (session, error) {
		if err := page.Route("**/*", func(route pw.Route) {
			_ = route.Fulfill(pw.RouteFulfillOptions{ContentType: pw.String("text/html"), Body: "<!doctype html>"}) // else Goto fails
		}); err != nil {
			return session{}, err
		}
		opened, err := c.context.NewCDPSession(page)
		return session{opened}, err
	})
	if err == nil {
		err = devtools.Do(ctx, s, network.Enable, network.EnableParams{})
	}
	if err == nil {
		err = devtools.Do(ctx, s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	}
	if err != nil {
		return err
	}
	document := devtools.NewPage("", "", func(provider.Detail) {})
	document.Bind(s, "")
	document.Ready(nil)
	for _, origin := range origins {
		if _, err := await(ctx, func() (pw.Response, error) { return page.Goto(origin, pw.PageGotoOptions{Timeout: timeout(ctx)}) }); err != nil {
			return err
		}
		if err := visit(origin, document); err != nil {
			return err
		}
	}
	return nil
}

func (c *browserContext) newHiddenPage() (pw.Page, error) {
	c.hideNext.Store(true)
	defer c.hideNext.Store(false)
	return c.context.NewPage()
}

// hides reports whether a page that has just opened is that of newHiddenPage, and not a popup that came at the same time.
func (c *browserContext) hides(page pw.Page) bool {
	if opener, _ := page.Opener(); opener != nil || !c.hideNext.CompareAndSwap(true, false) {
		return false
	}
	c.hidden.Store(page, true)
	page.OnClose(func(pw.Page) { c.hidden.Delete(page) })
	return true
}
