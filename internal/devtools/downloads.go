package devtools

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/browser"
)

// Downloads follows a browser's downloads. The zero value is ready for use.
type Downloads struct {
	mu       sync.Mutex
	underWay []*Download // oldest first
}

// A Download is one that has begun.
type Download struct {
	*browser.EventDownloadWillBegin
	// Ended is closed when it is over. Only then may Completed be read.
	Ended     chan struct{}
	Completed bool

	received atomic.Int64
	gauged   bool // guarded by the lock of Downloads
}

// Received is provider.Download.Received.
func (d *Download) Received() int64 { return d.received.Load() }

// Handle takes in an event of the browser's session, and returns the download
// that it announces, if any. It does not block.
func (all *Downloads) Handle(m Message) (begun *Download) {
	all.mu.Lock()
	defer all.mu.Unlock()
	On(m, browser.DownloadWillBegin, func(e *browser.EventDownloadWillBegin) {
		begun = &Download{EventDownloadWillBegin: e, Ended: make(chan struct{})}
		all.underWay = append(all.underWay, begun)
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
			d.Completed = e.State == browser.DownloadProgressStateCompleted
			close(d.Ended)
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
