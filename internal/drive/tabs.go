package drive

import (
	"context"
	"slices"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

const (
	blank    = "about:blank"
	tabLimit = 32
	// mainFrame stands for a tab's own frame, whatever its ID.
	mainFrame provider.FrameID = ""
)

// A tab's fields other than page are guarded by the window's lock.
type tab struct {
	page provider.Page

	url, title      string
	errorPage       bool
	request         *request // for the latest document
	commits         int
	navigating      map[provider.FrameID]navigation
	closed, crashed bool
	nagging         bool // its page opens dialogs unasked
	announce        bool // it was opened by a page, and the caller has not been told
	visit           int  // when it was last the current tab
	width, height   int
	flood           flood
}

type navigation struct {
	url     string
	at      time.Time
	started bool // and not only requested
}

func (w *Window) tabByID(id provider.PageID) *tab {
	for _, t := range w.tabs {
		if t.page.ID() == id {
			return t
		}
	}
	return nil
}

func (w *Window) tabOpened(page provider.Page) {
	if len(w.tabs) >= tabLimit && !w.opening {
		w.Notes.Addf("a new tab was closed: %d are open, which is the limit", tabLimit)
		w.spawn(w.ActionTimeout, func(ctx context.Context) { _ = page.Close(ctx) })
		w.action.popupAt = time.Time{}
		return
	}
	size := w.Context.Emulation
	t := &tab{page: page, url: blank, navigating: map[provider.FrameID]navigation{}, announce: true, width: size.Width, height: size.Height}
	if !w.action.popupAt.IsZero() && isWeb(w.action.popupURL) {
		t.navigating[mainFrame] = navigation{url: w.action.popupURL, at: time.Now()}
	}
	w.action.popupAt = time.Time{}
	w.tabs = append(w.tabs, t)
	if w.action.running {
		w.makeCurrent(t)
	}
}

func (w *Window) makeCurrent(t *tab) {
	w.visits++
	w.current, t.visit = t, w.visits
}

// removeTab forgets a tab. If it was the current one, the one before it takes over.
func (w *Window) removeTab(t *tab) {
	t.closed = true
	w.tabs = slices.DeleteFunc(w.tabs, func(other *tab) bool { return other == t })
	w.dialogs = slices.DeleteFunc(w.dialogs, func(d openDialog) bool { return d.tab == t })
	w.leaveDocument(t, "", true)
	w.requests.abandon(t)
	if w.current == t {
		w.current = nil
		if len(w.tabs) > 0 {
			w.makeCurrent(slices.MaxFunc(w.tabs, func(a, b *tab) int { return a.visit - b.visit }))
		}
	}
}

// currentTab returns a working tab. It opens a blank one if it must.
func (w *Window) currentTab(ctx context.Context) (*tab, error) {
	t := read(w, func() *tab { return w.current })
	switch {
	case t == nil:
		return w.newTab(ctx)
	case read(w, func() bool { return t.crashed }):
		return w.replaceTab(ctx, t, "crashed")
	}
	return t, nil
}

func (w *Window) newTab(ctx context.Context) (*tab, error) {
	ctx, cancel := context.WithTimeout(ctx, max(w.NavigationTimeout, w.patience()))
	defer cancel()
	w.locked(func() { w.opening = true })
	page, err := w.context.NewPage(ctx)
	w.locked(func() { w.opening = false })
	if err != nil {
		return nil, err
	}
	var t *tab
	w.locked(func() {
		if t = w.tabByID(page.ID()); t != nil {
			t.announce = false
			w.makeCurrent(t)
		}
	})
	if t == nil {
		return nil, provider.ErrClosed
	}
	return t, nil
}

// replaceTab puts a blank tab in the place of one that is past saving.
func (w *Window) replaceTab(ctx context.Context, old *tab, why string) (*tab, error) {
	w.Notes.Addf("the tab at %s %s and was replaced by a blank one; its page, history and refs are lost, cookies are kept",
		w.quote(read(w, func() string { return old.url })), why)
	index := read(w, func() int { return slices.Index(w.tabs, old) })
	w.closeTab(ctx, old)
	t, err := w.newTab(ctx)
	w.locked(func() {
		if at := slices.Index(w.tabs, t); at > index && index >= 0 {
			w.tabs = slices.Insert(slices.Delete(w.tabs, at, at+1), index, t)
		}
	})
	return t, err
}

func (w *Window) closeTab(ctx context.Context, t *tab) {
	w.locked(func() { w.removeTab(t) })
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), w.ActionTimeout)
	defer cancel()
	_ = t.page.Close(ctx) // at worst it closes with the context
}

// A Tab describes an open tab.
type Tab struct {
	URL, Title string
	Current    bool
}

// Tabs lists the tabs in the order in which they were opened.
func (w *Window) Tabs(ctx context.Context) ([]Tab, error) {
	if _, err := w.currentTab(ctx); err != nil {
		return nil, err
	}
	// A tab that is busy keeps the title that it was last seen with.
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	tabs := read(w, func() []*tab { return slices.Clone(w.tabs) })
	parallel(tabs, func(_ int, t *tab) {
		if d, err := w.document(brief, t, mainFrame); err == nil {
			if facts, err := call[inpage.Facts](brief, d, "pageFacts", nil); err == nil {
				w.locked(func() { t.title = facts.Title })
			}
		}
	})
	return read(w, func() []Tab {
		list := make([]Tab, len(w.tabs))
		for i, t := range w.tabs {
			list[i] = Tab{w.Secrets.Mask(t.url), w.Secrets.Mask(t.title), t == w.current}
		}
		return list
	}), ctx.Err()
}

func (w *Window) tabAt(ctx context.Context, index int) (*tab, error) {
	if _, err := w.currentTab(ctx); err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if index < 0 || index >= len(w.tabs) {
		return nil, fault.InvalidArgument.Errorf("there is no tab %d; the tabs are numbered 0 to %d, and tabs lists them", index, len(w.tabs)-1)
	}
	return w.tabs[index], nil
}

// OpenTab opens a URL in a new tab, which becomes the current one.
func (w *Window) OpenTab(ctx context.Context, url string, until Until) error {
	if err := w.checkNavigation(url, until); err != nil {
		return err
	}
	if _, err := w.currentTab(ctx); err != nil {
		return err
	}
	if read(w, func() int { return len(w.tabs) }) >= tabLimit {
		return fault.InvalidArgument.Errorf("%d tabs are open, which is the limit; close one first", tabLimit)
	}
	t, err := w.newTab(ctx)
	if err != nil {
		return err
	}
	if err = w.Navigate(ctx, url, until); err != nil && fault.Of(err) != fault.NavigationTimeout {
		w.closeTab(ctx, t)
	}
	return err
}

// SwitchTab makes a tab the current one.
func (w *Window) SwitchTab(ctx context.Context, index int) error {
	t, err := w.tabAt(ctx, index)
	if err != nil {
		return err
	}
	w.begin()
	defer w.end()
	w.locked(func() { w.makeCurrent(t) })
	if read(w, func() bool { return t.crashed }) {
		return nil
	}
	return w.send(ctx, t, t.page.Activate)
}

// CloseTab closes a tab.
func (w *Window) CloseTab(ctx context.Context, index int) error {
	t, err := w.tabAt(ctx, index)
	if err == nil {
		w.closeTab(ctx, t)
	}
	return err
}
