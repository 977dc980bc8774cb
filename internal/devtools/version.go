package devtools

import (
	"context"
	"regexp"
	"strconv"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/pulse"
)

// oldestChromium is the first version with all that the in-page script uses.
const oldestChromium = 135

// Edge's major version is that of its Chromium. Other products number themselves, and so are let through.
var majorVersion = regexp.MustCompile(`(?:Chrome|Chromium|Edg)/(\d+)\.`)

// AwaitSilence is [pulse.Pace.AwaitSilence] for Chromium.
func AwaitSilence(root Session, done <-chan struct{}) {
	pulse.Browser.AwaitSilence(done, func(ctx context.Context) error { return Do(ctx, root, browser.GetVersion, cdp.Empty{}) })
}

// versionOf returns the browser's name and its Chromium's major version, which is 0 if the name does not tell.
func versionOf(ctx context.Context, root Session) (product string, major int, err error) {
	version, err := Call(ctx, root, browser.GetVersion, cdp.Empty{})
	if found := majorVersion.FindStringSubmatch(version.Product); found != nil {
		major, _ = strconv.Atoi(found[1])
	}
	return version.Product, major, err
}

// CheckVersion refuses a browser that is too old, which would otherwise fail later and obscurely.
func CheckVersion(ctx context.Context, root Session) error {
	product, major, err := versionOf(ctx, root)
	if major > 0 && major < oldestChromium {
		return fault.LaunchFailed.Errorf("the browser is %s, and the oldest that works is Chromium %d; update it, or name a newer one with Executable (--executable)",
			product, oldestChromium)
	}
	return err
}
