package drive

import (
	"errors"
	"strings"
	"time"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// handle is the provider's listener. It never blocks.
func (w *Window) handle(e provider.Event) {
	if message, ok := e.Detail.(provider.Console); ok {
		w.consoleMessage(e.Page, message)
		return
	}
	w.locked(func() {
		t := w.tabByID(e.Page)
		switch detail := e.Detail.(type) {
		case provider.PageOpened:
			w.tabOpened(detail.Page)
		case provider.PopupRequested:
			w.action.popupAt, w.action.popupURL = time.Now(), detail.URL
		case provider.RequestStarted:
			w.requestStarted(t, detail)
		case provider.RequestAnswered:
			w.requestAnswered(detail)
		case provider.RequestEnded:
			w.requestEnded(detail)
		case provider.Dialog:
			w.dialogOpened(t, detail)
		case provider.Download:
			w.downloadBegan(detail)
		case provider.FileChooser:
			if w.action.chooser = &detail; !w.action.uploading {
				w.Notes.Addf("the page asks for a file; use upload on the same element")
			}
		default:
			if t != nil {
				w.tabEvent(t, detail)
			}
		}
	})
}

func (w *Window) tabEvent(t *tab, detail provider.Detail) {
	switch detail := detail.(type) {
	case provider.PageClosed:
		if t == w.current && !t.crashed && t.url != blank {
			w.Notes.Addf("the tab at %s closed itself", w.quote(t.url))
		}
		w.removeTab(t)
	case provider.PageCrashed:
		t.crashed = true
		w.Log.Warn("tab crashed")
	case provider.Navigation:
		w.navigated(t, detail)
	}
}

// navigated keeps track of the frames that are between two documents.
func (w *Window) navigated(t *tab, n provider.Navigation) {
	key := n.Frame
	if n.Main {
		key = mainFrame
	}
	pending := t.navigating[key]
	switch n.Step {
	case provider.Requested:
		if isWeb(n.URL) && !pending.started {
			t.navigating[key] = navigation{url: n.URL, at: time.Now()}
		}
	case provider.Started:
		t.navigating[key] = navigation{url: n.URL, at: time.Now(), started: true}
	case provider.Moved:
		if !pending.started {
			delete(t.navigating, key)
		}
		if n.Main {
			t.url = n.URL
		}
	case provider.Committed:
		delete(t.navigating, key)
		w.leaveDocument(t, n.Frame, n.Main)
		if n.Main {
			w.committed(t, n)
		}
	case provider.Stopped:
		if pending.started {
			delete(t.navigating, key)
		}
	}
}

func (w *Window) committed(t *tab, n provider.Navigation) {
	t.url, t.title, t.errorPage = n.URL, "", n.ErrorPage
	if len(n.URL) <= len(":") { // a popup that has shown nothing yet
		t.url = blank
	}
	t.commits++
	t.nagging = false
	clear(t.navigating)
	w.requests.abandon(t)
	if t == w.current {
		w.action.dismissing = false
	}
}

func isWeb(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

// allowPage is the provider's question before a tab requests a document.
func (w *Window) allowPage(url string) bool {
	err := w.Policy.CheckPage(url)
	if err != nil {
		w.Log.Warn("page blocked", "error", w.Secrets.Mask(err.Error()))
		w.locked(func() { w.action.blocked, w.action.popupAt = err, time.Time{} })
		w.Notes.Addf("a navigation was blocked: %v", err)
	}
	return err == nil
}

// proxyFailed is the proxy's report on a host that it did not connect to.
func (w *Window) proxyFailed(host egress.Host, err error) {
	if errors.As(err, new(egress.Blocked)) {
		w.Log.Warn("request blocked", "host", w.Secrets.Mask(host.String()), "reason", err)
		w.Notes.Addf("a request to %s was blocked: %v", host, err)
		err = fault.URLNotAllowed.Errorf("%s was blocked: %w", host, err)
	}
	w.locked(func() {
		if w.action.unreached == nil || len(w.action.unreached) > 100 {
			w.action.unreached = map[string]error{}
		}
		w.action.unreached[host.String()] = err
	})
}
