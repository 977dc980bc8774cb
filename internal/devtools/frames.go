package devtools

import (
	"cmp"
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/browser/browser/provider"
)

// Handle takes in an event of one of the page's sessions. It does not block.
func (p *Page) Handle(s Session, m Message) {
	if !strings.HasPrefix(m.Method, "Page.") {
		p.handleConsole(s, m)
		On(m, runtime.ExecutionContextCreated, p.realmCreated)
		return
	}
	On(m, page.ScreencastFrame, p.frameArrived)
	p.mu.Lock()
	defer p.mu.Unlock()

	On(m, page.FrameAttached, func(e *page.EventFrameAttached) { p.place(e.FrameID, s) })
	On(m, page.FrameNavigated, func(e *page.EventFrameNavigated) { p.commit(s, e.Frame) })
	On(m, page.FrameDetached, func(e *page.EventFrameDetached) {
		f := p.frames[provider.FrameID(e.FrameID)]
		switch {
		case e.Reason != page.FrameDetachedReasonSwap:
			p.remove(provider.FrameID(e.FrameID))
		case f != nil && f.session == s:
			p.place(e.FrameID, nil)
		}
	})
	On(m, page.FrameRequestedNavigation, func(e *page.EventFrameRequestedNavigation) {
		switch e.Disposition {
		case page.ClientNavigationDispositionCurrentTab:
			p.report(provider.Requested, e.FrameID, e.URL)
		case page.ClientNavigationDispositionNewTab, page.ClientNavigationDispositionNewWindow:
			p.emit(provider.PopupRequested{URL: e.URL})
		default:
		}
	})
	On(m, page.FrameStartedNavigating, func(e *page.EventFrameStartedNavigating) {
		if !strings.HasSuffix(strings.ToLower(string(e.NavigationType)), "samedocument") {
			if f := p.frames[provider.FrameID(e.FrameID)]; f != nil && f.session == s {
				f.heard = true
			}
			p.report(provider.Started, e.FrameID, e.URL)
		}
	})
	On(m, page.NavigatedWithinDocument, func(e *page.EventNavigatedWithinDocument) { p.report(provider.Moved, e.FrameID, e.URL) })
	On(m, page.FrameStoppedLoading, func(e *page.EventFrameStoppedLoading) { p.report(provider.Stopped, e.FrameID, "") })
	On(m, page.WindowOpen, func(e *page.EventWindowOpen) { p.emit(provider.PopupRequested{URL: e.URL}) })
	On(m, page.FileChooserOpened, func(e *page.EventFileChooserOpened) {
		p.emit(provider.FileChooser{Frame: provider.FrameID(e.FrameID), Input: nodeID(e.BackendNodeID)})
	})
}

// Adopt takes in the frames of a session that was opened after they had loaded.
func (p *Page) Adopt(ctx context.Context, s Session) error {
	result, err := Call(ctx, s, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var adopt func(*page.FrameTree)
	adopt = func(tree *page.FrameTree) {
		// An event that came while we asked is newer than the answer.
		if f := p.frames[provider.FrameID(tree.Frame.ID)]; f == nil || f.session != s || !f.heard {
			p.commit(s, tree.Frame)
		}
		for _, child := range tree.ChildFrames {
			adopt(child)
		}
	}
	adopt(result.FrameTree)
	return nil
}

// Detach forgets the frames of a session that has ended.
func (p *Page) Detach(s Session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for id, f := range p.frames {
		if f.session == s && id != p.main {
			p.remove(id)
		}
	}
}

func (p *Page) commit(s Session, f *cdp.Frame) {
	id := provider.FrameID(f.ID)
	if id == p.main {
		// The frames of the last document go without a word if the process changes.
		for other := range p.frames {
			if other != id && p.frames[id].heard {
				p.remove(other)
			}
		}
	}
	p.place(f.ID, s).heard = true
	p.emit(provider.Navigation{
		Step: provider.Committed, Frame: id, Main: id == p.main,
		URL: cmp.Or(f.UnreachableURL, f.URL+f.URLFragment), ErrorPage: f.UnreachableURL != "",
	})
}

// place records that a frame has a new document in the process of a session.
func (p *Page) place(id cdp.FrameID, s Session) *frame {
	if old := p.frames[provider.FrameID(id)]; old != nil && old.world != nil {
		old.world.gone.Store(true)
	}
	f := &frame{session: s}
	p.frames[provider.FrameID(id)] = f
	return f
}

func (p *Page) remove(id provider.FrameID) {
	p.place(cdp.FrameID(id), nil)
	delete(p.frames, id)
	delete(p.realms, id)
	p.report(provider.Stopped, cdp.FrameID(id), "")
}

func (p *Page) report(step provider.NavigationStep, id cdp.FrameID, url string) {
	p.emit(provider.Navigation{Step: step, Frame: provider.FrameID(id), Main: provider.FrameID(id) == p.main, URL: url})
}
