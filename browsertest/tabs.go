package browsertest

import (
	"context"
	"errors"
	"slices"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/tabs"
)

// A place is where a page is, and what its latest action has done there.
type place struct {
	// tab is nil for a page that is whichever tab is current.
	tab     *tabs.Tab
	effects browser.Effects
	// acted is the tab of the latest action, and known are those that it did not open.
	acted *tabs.Tab
	known []*tabs.Tab
}

// NewTab opens a URL in a further tab of the same user, and returns that as a page. From then on each of the two keeps to its own tab.
func (p *Page) NewTab(url string) *Page {
	p.t.Helper()
	next := *p
	next.place = &place{tab: p.place.tab}
	next.Do(browser.Step{Action: "open_tab", URL: p.resolve(url)})
	p.place.tab = next.place.acted
	_, next.place.tab = p.strip()
	return &next
}

// Popup waits for a tab that the page's latest action has opened, and returns that as a page, as [Page.NewTab] does.
func (p *Page) Popup() *Page {
	p.t.Helper()
	next := *p
	next.place = new(place)
	p.eventually(nil, func() error {
		all, _ := p.strip()
		at := slices.IndexFunc(all, func(t *tabs.Tab) bool { return !slices.Contains(p.place.known, t) })
		if at < 0 {
			return errors.New("the latest action has opened no tab, or that has closed")
		}
		next.place.tab, next.place.acted, next.place.known = all[at], all[at], all
		p.place.tab, p.place.known = p.place.acted, append(p.place.known, all[at])
		return nil
	})
	return &next
}

// SwitchTab makes the page another tab, counting from 0. It follows a tab that an action opens
// by itself, until [Page.NewTab] or [Page.Popup] has made one a page of its own.
func (p *Page) SwitchTab(index int) {
	p.t.Helper()
	p.Do(browser.Step{Action: "switch_tab", Index: index})
}

// Close closes the page's tab.
func (p *Page) Close() {
	p.t.Helper()
	p.once(nil, func() error {
		all, current := p.strip()
		return p.run(action.CloseTab{Index: slices.Index(all, current)})
	})
}

// strip returns the user's tabs, or none if the session has failed, which the next call then tells.
func (u *user) strip() (all []*tabs.Tab, current *tabs.Tab) {
	_ = u.engine().Change(u.ctx, "", func(_ context.Context, w *drive.Window) error {
		all, current = w.Strip()
		return nil
	})
	return all, current
}

// comeForward makes the page's own tab the current one, if it has one.
func (p *Page) comeForward() error {
	if p.place.tab == nil {
		return nil
	}
	all, current := p.strip()
	switch index := slices.Index(all, p.place.tab); {
	case index < 0:
		return final{errors.New("the page's tab has closed")}
	case current != p.place.tab:
		defer p.keepClock()
		return p.engine().ActBlind(p.ctx, action.SwitchTab{Index: index})
	}
	return nil
}
