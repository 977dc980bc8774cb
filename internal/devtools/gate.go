package devtools

import (
	"context"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
)

// A Gate implements provider.ContextOptions.AllowPage. It intercepts on the
// browser's own session, the only one that sees both a popup's first request
// and each hop of a redirect.
type Gate struct {
	browser Session

	mu     sync.Mutex
	guards map[cdp.BrowserContextID]func(url string) bool
}

// NewGate returns a gate that intercepts nothing until it has a context to guard.
func NewGate(browser Session) *Gate {
	return &Gate{browser: browser, guards: map[cdp.BrowserContextID]func(string) bool{}}
}

// Guard makes the tabs of a context ask allow. A nil allow does nothing.
// The empty ID, which is the browser's own context, covers every tab that has no other guard.
func (g *Gate) Guard(ctx context.Context, id cdp.BrowserContextID, allow func(url string) bool) error {
	if allow == nil {
		return nil
	}
	g.mu.Lock()
	g.guards[id] = allow
	g.mu.Unlock()
	return Do(ctx, g.browser, fetch.Enable, fetch.EnableParams{
		Patterns: []*fetch.RequestPattern{{URLPattern: "*", ResourceType: network.ResourceTypeDocument}},
	})
}

// Release forgets a context.
func (g *Gate) Release(id cdp.BrowserContextID) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.guards, id)
}

// Handle takes in an event of the browser's session. It does not block.
func (g *Gate) Handle(m Message) {
	On(m, fetch.RequestPaused, func(e *fetch.EventRequestPaused) { go g.decide(e) })
}

// decide ignores errors: they mean that the request or the browser is gone.
func (g *Gate) decide(e *fetch.EventRequestPaused) {
	ctx := context.Background()
	// Only a tab's main frame, and a cross-site frame, is a target.
	found, err := Call(ctx, g.browser, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: target.ID(e.FrameID)})
	var allow func(string) bool
	if err == nil && found.TargetInfo.Type == "page" {
		g.mu.Lock()
		if allow = g.guards[found.TargetInfo.BrowserContextID]; allow == nil {
			allow = g.guards[""]
		}
		g.mu.Unlock()
	}
	switch {
	case allow == nil || allow(e.Request.URL):
		_ = Do(ctx, g.browser, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	case found.TargetInfo.URL == "":
		_ = Do(ctx, g.browser, target.CloseTarget, target.CloseTargetParams{TargetID: found.TargetInfo.TargetID})
	}
	// Of all reasons, only this one leaves the tab on its page.
	_ = Do(ctx, g.browser, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
}
