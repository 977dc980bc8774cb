package devtools

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/systeminfo"

	"github.com/browser/browser/provider"
)

// A NetworkWatch implements provider.Checker. A context's cookies and proxy
// live in the network process. Chromium replaces one that dies, and no event says so.
type NetworkWatch struct {
	browser Session
	ready   chan struct{}
	process int64 // read after ready; zero if the network has no process of its own
}

// WatchNetwork notes the process that a context has just been made in. It does
// so in the background, since that process may still be starting.
func WatchNetwork(browser Session) *NetworkWatch {
	w := &NetworkWatch{browser: browser, ready: make(chan struct{})}
	go func() {
		defer close(w.ready)
		// These fail only with the browser.
		ctx := context.Background()
		if w.process, _ = networkProcess(ctx, browser); w.process == 0 {
			_ = Do(ctx, browser, storage.GetCookies, storage.GetCookiesParams{}) // waits for it to start
			w.process, _ = networkProcess(ctx, browser)
		}
	}()
	return w
}

// Check implements provider.Checker.
func (w *NetworkWatch) Check(ctx context.Context) error {
	select {
	case <-w.ready:
	default:
		return nil
	}
	now, err := networkProcess(ctx, w.browser)
	if err == nil && w.process != 0 && now != w.process {
		return provider.ErrStateLost
	}
	return err
}

func networkProcess(ctx context.Context, browser Session) (int64, error) {
	result, err := Call(ctx, browser, systeminfo.GetProcessInfo, cdp.Empty{})
	for _, process := range result.ProcessInfo {
		if process.Type == "network.mojom.NetworkService" {
			return process.ID, nil
		}
	}
	return 0, err
}
