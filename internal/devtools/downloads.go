package devtools

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/browser/browser/provider"
)

// ErrFileElsewhere is the failure of a download that a remote browser has saved where we cannot read it.
var ErrFileElsewhere = errors.New("the file is on the browser's machine")

// Downloads follows a browser's downloads. The zero value is ready for use.
type Downloads struct {
	mu       sync.Mutex
	underWay []*Download // oldest first
	trial    chan *Download
}

// A Download is one that has begun.
type Download struct {
	*browser.EventDownloadWillBegin
	ended     chan struct{} // the next two are read only after it
	completed bool
	path      string // on the browser's machine

	received atomic.Int64
	gauged   bool // guarded by the lock of Downloads
}

// Received is provider.Download.Received.
func (d *Download) Received() int64 { return d.received.Load() }

// Await returns once the download is over, or the browser done. If ctx ends first, the download is cancelled.
func (d *Download) Await(ctx context.Context, root Session, in cdp.BrowserContextID, done <-chan struct{}) error {
	select {
	case <-d.ended:
		if !d.completed {
			return errors.New("canceled")
		}
		return nil
	case <-done:
		return provider.ErrClosed
	case <-ctx.Done():
		go Do(context.WithoutCancel(ctx), root, browser.CancelDownload, browser.CancelDownloadParams{GUID: d.GUID, BrowserContextID: in}) //nolint:errcheck // it may have ended
		return ctx.Err()
	}
}

// DownloadTo has a context's downloads announced, and saved in a folder under their IDs. With no folder, they go where the browser would put them.
func DownloadTo(ctx context.Context, root Session, id cdp.BrowserContextID, dir string) error {
	behavior := browser.SetDownloadBehaviorBehaviorAllowAndName
	if dir == "" {
		behavior = browser.SetDownloadBehaviorBehaviorDefault
	}
	return Do(ctx, root, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{BrowserContextID: id, Behavior: behavior, DownloadPath: dir, EventsEnabled: True()})
}

// expectTrial returns where the download of trialURL will come. Handle does not announce it.
func (all *Downloads) expectTrial() <-chan *Download {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.trial = make(chan *Download, 1)
	return all.trial
}

// Handle takes in an event of the browser's session, and returns the download
// that it announces, if any. It does not block.
func (all *Downloads) Handle(m Message) (begun *Download) {
	all.mu.Lock()
	defer all.mu.Unlock()
	On(m, browser.DownloadWillBegin, func(e *browser.EventDownloadWillBegin) {
		begun = &Download{EventDownloadWillBegin: e, ended: make(chan struct{})}
		if all.underWay = append(all.underWay, begun); e.URL == trialURL && all.trial != nil {
			all.trial <- begun
			all.trial, begun = nil, nil
		}
	})
	On(m, browser.DownloadProgress, func(e *browser.EventDownloadProgress) {
		at := slices.IndexFunc(all.underWay, func(d *Download) bool { return d.GUID == e.GUID })
		if at < 0 {
			return
		}
		d := all.underWay[at]
		d.received.Store(int64(e.ReceivedBytes))
		if e.State != browser.DownloadProgressStateInProgress {
			all.underWay = slices.Delete(all.underWay, at, at+1)
			d.completed, d.path = e.State == browser.DownloadProgressStateCompleted, e.FilePath
			close(d.ended)
		}
	})
	return begun
}

// Gauge is [Download.Received] for Playwright, which does not tell a download's
// ID. It reads the oldest from the URL that has no gauge.
func (all *Downloads) Gauge(url string) func() int64 {
	var found *Download
	return func() int64 {
		all.mu.Lock()
		defer all.mu.Unlock()
		if found == nil {
			at := slices.IndexFunc(all.underWay, func(d *Download) bool { return d.URL == url && !d.gauged })
			if at < 0 {
				return 0
			}
			found = all.underWay[at]
			found.gauged = true
		}
		return found.Received()
	}
}
