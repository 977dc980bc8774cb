package drive

import (
	"context"
	"errors"
	"time"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// Until is the state at which a navigation counts as done.
type Until string

// The states.
const (
	Load             Until = "load"
	DOMContentLoaded Until = "domcontentloaded"
	NetworkIdle      Until = "networkidle"
)

const (
	addressLimit = 2 << 20 // Chromium's own
	idleTime     = 500 * time.Millisecond
)

func (w *Window) checkNavigation(url string, until Until) error {
	switch {
	case until != Load && until != DOMContentLoaded && until != NetworkIdle:
		return fault.InvalidArgument.Errorf("cannot wait for %q; use load, domcontentloaded or networkidle", until)
	case url == "":
		return fault.InvalidArgument.Errorf("give a URL that starts with http:// or https://")
	case len(url) > addressLimit:
		return fault.InvalidArgument.Errorf("the URL is longer than %d bytes", addressLimit)
	}
	return w.Policy.CheckPage(url)
}

// Navigate loads a URL in the current tab.
func (w *Window) Navigate(ctx context.Context, url string, until Until) error {
	if err := w.checkNavigation(url, until); err != nil {
		return err
	}
	return w.travel(ctx, url, until, func(ctx context.Context, t *tab) error { return t.page.Navigate(ctx, url) })
}

// Traverse moves through the history of the current tab. Zero reloads.
func (w *Window) Traverse(ctx context.Context, delta int) error {
	err := w.travel(ctx, "", Load, func(ctx context.Context, t *tab) error {
		// The call returns before the browser says anything of the navigation.
		w.locked(func() { t.navigating[mainFrame] = navigation{url: t.url, at: time.Now()} })
		err := t.page.Traverse(ctx, delta)
		if err != nil {
			w.locked(func() { delete(t.navigating, mainFrame) })
		}
		w.await(ctx, requestPatience, func() bool {
			n, pending := t.navigating[mainFrame]
			return !pending || n.started
		})
		return err
	})
	if errors.Is(err, provider.ErrNoHistory) {
		return fault.NavigationFailed.Errorf("there is no page to go %s to in this tab", map[bool]string{true: "back", false: "forward"}[delta < 0])
	}
	return err
}

// travel runs a navigation that start sets going. The URL is empty if it is not known.
func (w *Window) travel(ctx context.Context, url string, until Until, start func(context.Context, *tab) error) error {
	w.begin()
	defer w.end()
	t, err := w.leave(ctx)
	if err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, w.NavigationTimeout)
	defer cancel()

	commits := read(w, func() int { return t.commits })
	err = w.explain(bounded, t, start(bounded, t))
	var failure provider.NetworkError
	if err == nil || errors.As(err, &failure) {
		w.await(bounded, w.NavigationTimeout, func() bool { return !errors.Is(w.obstacle(t, true), errNavigating) })
		if err = w.outcome(bounded, t, url, failure, commits); err == nil {
			err = w.awaitLoad(bounded, until)
		}
	}
	if bounded.Err() != nil {
		return w.giveUp(ctx, t, until)
	}
	if err != nil && !errors.Is(err, errDialog) {
		return err
	}
	w.locked(func() { w.action.scriptAt, w.action.dismissing = time.Time{}, false })
	_, err = w.settle(ctx, until == DOMContentLoaded)
	return err
}

// leave returns the current tab, ready to navigate: not loading, and not frozen.
func (w *Window) leave(ctx context.Context) (*tab, error) {
	t, err := w.currentTab(ctx)
	if err != nil {
		return nil, err
	}
	if read(w, func() bool { return t.navigating[mainFrame].started }) {
		w.stopLoading(ctx, t)
	}
	if read(w, func() bool { return t.url == blank }) {
		return t, nil
	}
	// The navigation may stay within the document, and then is an action like any other.
	err = w.arm(ctx, t, nil, false)
	if err == nil && read(w, func() bool { return w.action.interrupts+w.action.dialogs > 0 }) {
		var d *document
		if d, err = w.document(ctx, t, mainFrame); err == nil {
			err = d.run(ctx, "probe", inpage.Args{"frames": 2}) // does it do that again?
		}
	}
	if err != nil && fault.Of(err) == "" && !isPassing(err) {
		return nil, err
	}
	w.Rest()
	if read(w, func() bool { return t.nagging && !t.closed }) {
		return w.replaceTab(ctx, t, "kept opening dialogs")
	}
	return w.currentTab(ctx)
}

func (w *Window) stopLoading(ctx context.Context, t *tab) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recovery)
	defer cancel()
	_ = t.page.StopLoading(ctx) // what matters is whether the next call gets through
	w.locked(func() { delete(t.navigating, mainFrame) })
}

// outcome returns the error of a navigation that has ended, if it is one.
func (w *Window) outcome(ctx context.Context, t *tab, url string, failure provider.NetworkError, commits int) error {
	if failure == "ERR_ABORTED" {
		// A download, a block, or a page that sent the tab on at once.
		w.await(ctx, requestPatience, func() bool { return w.action.downloaded || w.action.blocked != nil || t.commits > commits })
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	moved := t.commits > commits
	switch {
	case t.crashed:
		return errCrashed
	case w.action.blocked != nil && !moved:
		return w.action.blocked
	case failure == "ERR_ABORTED" && (w.action.downloaded || moved), t.status() >= 400 && moved:
		return nil
	case failure == "" && (!t.errorPage || !moved):
		return nil
	}
	if moved {
		url = t.url
	}
	if host, err := egress.HostOf(url); err == nil && w.action.unreached[host.String()] != nil {
		if err = w.action.unreached[host.String()]; fault.Of(err) != "" {
			return err
		}
		return fault.NavigationFailed.Errorf("%s: %w; check the URL, or try again later", w.quote(url), err)
	}
	if failure == "" && t.request != nil {
		failure = provider.NetworkError(t.request.Failure)
	}
	return fault.NavigationFailed.Errorf("%s: %w; check the URL, or try again later", w.quote(url), failure)
}

// status is that of the latest response for the tab's own frame. The lock is held.
func (t *tab) status() int {
	if t.request == nil {
		return 0
	}
	return t.request.Status
}

// awaitLoad waits until the current tab has reached a state, following the page if it moves on.
func (w *Window) awaitLoad(ctx context.Context, until Until) error {
	state := "complete"
	if until == DOMContentLoaded {
		state = "interactive"
	}
	for reached := false; !reached; {
		if err := w.withMain(ctx, w.NavigationTimeout, func(d *document) (err error) {
			reached, err = call[bool](ctx, d, "loaded", inpage.Args{"state": state, "patience": 500})
			return err
		}); err != nil {
			return err
		}
	}
	for until == NetworkIdle && !read(w, w.networkIdle) {
		if err := pause(ctx, idleProbe); err != nil {
			return err
		}
	}
	return nil
}

func (w *Window) networkIdle() bool {
	for _, r := range w.requests.open {
		if r.tab == w.current && r.Type != "eventsource" {
			return false
		}
	}
	return time.Since(w.requests.lastEvent) >= idleTime
}

// giveUp ends a navigation that has run out of time.
func (w *Window) giveUp(ctx context.Context, t *tab, until Until) error {
	pending := read(w, func() navigation { return t.navigating[mainFrame] })
	if pending.started {
		w.stopLoading(ctx, t)
		// What held it up may be a dialog that can no longer be answered.
		w.locked(func() { t.nagging = t.nagging || w.action.dialogs > 0 })
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case pending.started:
		return fault.NavigationTimeout.Errorf("%s sent no page in %v; try again later", w.quote(pending.url), w.NavigationTimeout)
	}
	return fault.NavigationTimeout.Errorf("%s did not reach %s in %v; snapshot shows what has loaded",
		w.quote(read(w, func() string { return t.url })), until, w.NavigationTimeout)
}

// withMain calls f with the current tab's document, and again for a while if that is replaced meanwhile.
func (w *Window) withMain(ctx context.Context, patience time.Duration, f func(*document) error) error {
	for deadline := time.Now().Add(patience); ; {
		t, err := w.currentTab(ctx)
		if err != nil {
			return err
		}
		d, err := w.document(ctx, t, mainFrame)
		if err == nil {
			err = w.keepToPolicy(ctx, t)
		}
		if err == nil {
			err = f(d)
		}
		if !isPassing(err) {
			return err
		}
		if time.Now().After(deadline) {
			return errNavigating
		}
		if err := pause(ctx, 5*time.Millisecond); err != nil {
			return err
		}
		w.await(ctx, time.Until(deadline), func() bool { return !errors.Is(w.obstacle(t, true), errNavigating) })
	}
}

// keepToPolicy closes a tab that reached a forbidden page without a request,
// as it can from a prefetch or a service worker.
func (w *Window) keepToPolicy(ctx context.Context, t *tab) error {
	url := read(w, func() string { return t.url })
	if !isWeb(url) || !w.Policy.LimitsPages() || w.Policy.CheckPage(url) == nil {
		return nil
	}
	if _, err := w.replaceTab(ctx, t, "is not in AllowedDomains ("+string(fault.URLNotAllowed)+")"); err != nil {
		return err
	}
	return errTabClosed
}
