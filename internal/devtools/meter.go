package devtools

import (
	"slices"
	"sync"

	"github.com/chromedp/cdproto/browser"
)

// A Meter follows the size of a browser's downloads, for provider.Download.Received.
// The zero value is ready for use.
type Meter struct {
	mu       sync.Mutex
	underWay []*download // oldest first
}

type download struct {
	guid, url string
	received  int64
	gauged    bool
}

// Handle takes in an event of the browser's session. It does not block.
func (m *Meter) Handle(event Message) {
	m.mu.Lock()
	defer m.mu.Unlock()
	On(event, browser.DownloadWillBegin, func(e *browser.EventDownloadWillBegin) {
		m.underWay = append(m.underWay, &download{guid: e.GUID, url: e.URL})
	})
	On(event, browser.DownloadProgress, func(e *browser.EventDownloadProgress) {
		at := slices.IndexFunc(m.underWay, func(d *download) bool { return d.guid == e.GUID })
		if at < 0 {
			return
		}
		m.underWay[at].received = int64(e.ReceivedBytes)
		if e.State != browser.DownloadProgressStateInProgress {
			m.underWay = slices.Delete(m.underWay, at, at+1)
		}
	})
}

// Gauge returns a reader of the size of a download that has begun. Playwright
// does not tell a download's ID, so it is the oldest from the URL that has none.
func (m *Meter) Gauge(url string) func() int64 {
	var found *download
	return func() int64 {
		m.mu.Lock()
		defer m.mu.Unlock()
		if found == nil {
			at := slices.IndexFunc(m.underWay, func(d *download) bool { return d.url == url && !d.gauged })
			if at < 0 {
				return 0
			}
			found = m.underWay[at]
			found.gauged = true
		}
		return found.received
	}
}
