package devtools

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/provider"
)

// MayBorrow reports whether a person's tab is one for an attached session. Those
// with the browser's own pages, extensions or local files are not, nor those that a policy does not allow.
func MayBorrow(url string, opts *provider.ContextOptions) bool {
	isWeb := strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
	return url == "" || url == "about:blank" || isWeb && (opts.AllowPage == nil || opts.AllowPage(url))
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

const (
	// claimURL is that of the hidden page by which a session shows others, of any program, that it has a browser's tabs.
	claimURL = "about:blank#attached-session"
	// firstWithHiddenPages is a version that has them. An older one would open a tab, and keep it.
	firstWithHiddenPages = 138
)

// ClaimTabs fails if another session is attached to the browser, and else keeps others out
// until the connection ends. A browser that has no hidden pages cannot tell.
func ClaimTabs(ctx context.Context, root Session) error {
	if _, major, err := versionOf(ctx, root); major < firstWithHiddenPages {
		return err
	}
	own, err := openClaim(ctx, root)
	if err != nil {
		return ctx.Err()
	}
	all, err := Call(ctx, root, target.GetTargets, target.GetTargetsParams{})
	if slices.ContainsFunc(all.TargetInfos, func(t *target.Info) bool { return t.URL == claimURL && t.TargetID != own }) {
		return chromium.ErrAttached
	}
	return err
}

func openClaim(ctx context.Context, root Session) (target.ID, error) {
	claim := target.CreateTargetParams{URL: claimURL, Hidden: True(), Background: True()}
	if opened, err := Call(ctx, root, target.CreateTarget, claim); err == nil {
		return opened.TargetID, nil
	}
	// A browser with no tab refuses, so it gets one for a moment.
	aside, err := Call(ctx, root, target.CreateBrowserContext, target.CreateBrowserContextParams{DisposeOnDetach: True()})
	if err != nil {
		return "", err
	}
	defer Do(ctx, root, target.DisposeBrowserContext, target.DisposeBrowserContextParams(aside)) //nolint:errcheck // else it goes with the connection
	if _, err := Call(ctx, root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: aside.BrowserContextID}); err != nil {
		return "", err
	}
	opened, err := Call(ctx, root, target.CreateTarget, claim)
	return opened.TargetID, err
}
