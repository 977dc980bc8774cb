package browser

import (
	"cmp"
	"context"
	"time"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
)

// A LoadState is the point from which a navigation waits only for what the page
// itself has set going.
type LoadState string

// The load states. The default is Load.
const (
	Load             LoadState = "load"
	DOMContentLoaded LoadState = "domcontentloaded"
	NetworkIdle      LoadState = "networkidle" // no request for 500 ms
)

// Navigate loads an http or https URL in the current tab. It also takes one without
// a scheme, and a link's target as a snapshot shows it. An HTTP error status
// is a note and no error. At most one load state may be given. Behind
// [ErrNavigationFailed], [errors.As] finds the provider.NetworkError.
func (s *Session) Navigate(ctx context.Context, url string, until ...LoadState) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Navigate{URL: url, Until: string(cmp.Or(until...))})
}

// Show shows up to 16 MiB of HTML in a new tab that takes the current one's place, and waits as [Session.Navigate] does.
// Its scripts run, and what it loads is subject to the policy. It has no site, and no access to files: relative URLs need a base element.
func (s *Session) Show(ctx context.Context, html string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Show{HTML: html})
}

// SetOffline cuts all the session's tabs off from the network, or connects them again, and waits for what the page makes of that.
func (s *Session) SetOffline(ctx context.Context, offline bool) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Offline(offline))
}

// Back goes to the previous page of the current tab.
func (s *Session) Back(ctx context.Context) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Back)
}

// Forward goes to the next page of the current tab.
func (s *Session) Forward(ctx context.Context) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Forward)
}

// Reload loads the current page again.
func (s *Session) Reload(ctx context.Context) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Reload)
}

// WaitOptions say what [Session.Wait] waits for. At least one must be set.
type WaitOptions struct {
	Text     string // until the page shows this
	TextGone string // until it no longer shows this
	// Time is how long to wait, a minute at most. With a text it is the limit,
	// which by default is the navigation timeout.
	Time time.Duration
}

// Wait waits for something that no action set going. Actions need no Wait after them.
func (s *Session) Wait(ctx context.Context, opts WaitOptions) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Wait{Text: opts.Text, TextGone: opts.TextGone, MS: int(opts.Time.Milliseconds())})
}

// A Tab is an open tab.
type Tab struct {
	URL, Title string
	Current    bool
}

// Tabs lists the session's tabs. There is always at least one, and at most 32.
func (s *Session) Tabs(ctx context.Context) ([]Tab, error) {
	return session.Read(ctx, s.engine(), "tabs", func(ctx context.Context, w *drive.Window) ([]Tab, error) {
		tabs, err := w.Reader().Tabs(ctx)
		return convert(tabs, func(t drive.Tab) Tab { return Tab{t.URL, t.Title, t.Current} }), err
	})
}

// OpenTab loads a URL in a new tab, which becomes the current one. With "about:blank" it stays empty.
func (s *Session) OpenTab(ctx context.Context, url string, until ...LoadState) (*Snapshot, error) {
	return s.engine().Act(ctx, action.OpenTab{URL: url, Until: string(cmp.Or(until...))})
}

// SwitchTab makes a tab the current one. Tabs are numbered from 0, as in [Session.Tabs].
func (s *Session) SwitchTab(ctx context.Context, index int) (*Snapshot, error) {
	return s.engine().Act(ctx, action.SwitchTab{Index: index})
}

// CloseTab closes a tab. Closing the last one leaves a blank one.
func (s *Session) CloseTab(ctx context.Context, index int) (*Snapshot, error) {
	return s.engine().Act(ctx, action.CloseTab{Index: index})
}

// Resize sets the viewport of the current tab.
func (s *Session) Resize(ctx context.Context, size Size) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Resize(size))
}
