package devtools

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"github.com/browser/browser/provider"
)

// MayBorrow reports whether a person's tab is one for an attached session. Those
// with the browser's own pages, extensions or local files are not.
func MayBorrow(url string) bool {
	return url == "" || url == "about:blank" || strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

// LeftToBrowser is the event of a download in an attached browser. It may be
// the person's own, so it is neither taken nor cancelled.
func (d *Download) LeftToBrowser() provider.Download {
	return provider.Download{Name: d.SuggestedFilename, Received: func() int64 { return 0 }, Save: func(context.Context, io.Writer) error {
		return errors.New("the attached browser keeps it, in its own download folder")
	}}
}

// BorrowPatience is how long attaching waits for the open tabs to answer.
const BorrowPatience = 3 * time.Second

// IsolatedContexts returns a test for the contexts that are not the browser's own.
func IsolatedContexts(ctx context.Context, root Session) (func(cdp.BrowserContextID) bool, error) {
	var found struct {
		Others []cdp.BrowserContextID `json:"browserContextIds"`
		Own    cdp.BrowserContextID   `json:"defaultBrowserContextId"` // older browsers do not tell
	}
	err := root.Call(ctx, "Target.getBrowserContexts", cdp.Empty{}, &found)
	return func(id cdp.BrowserContextID) bool {
		return found.Own != "" && id != found.Own || slices.Contains(found.Others, id)
	}, err
}
