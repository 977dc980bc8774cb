package drive

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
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
	// askAgain is how long one call waits in the page, well short of counting as frozen.
	askAgain = 500 * time.Millisecond

	// aborted ends a navigation that became a download, was blocked, or gave way to another.
	aborted provider.NetworkError = "ERR_ABORTED"
)

// Navigate returns the action that loads a URL in the current tab.
func Navigate(policy *egress.Policy, url string, until Until) (*Action, error) {
	switch {
	case until != Load && until != DOMContentLoaded && until != NetworkIdle:
		return nil, fault.InvalidArgument.Errorf("cannot wait for %q; use load, domcontentloaded or networkidle", until)
	case url == "":
		return nil, fault.InvalidArgument.Errorf("give a URL that starts with http:// or https://")
	case len(url) > addressLimit:
		return nil, fault.InvalidArgument.Errorf("the URL is longer than %d bytes", addressLimit)
	}
	if err := policy.CheckPage(url); err != nil {
		return nil, err
	}
	return journey{url, until, func(ctx context.Context, r *Run) error { return r.tab.Page.Navigate(ctx, url) }}.action(), nil
}

// Traverse returns the action that moves through the history of the current tab. Zero reloads.
func Traverse(delta int) *Action {
	return journey{until: Load, start: func(ctx context.Context, r *Run) error {
		// The call returns before the browser says anything of the navigation.
		r.tab.ExpectNavigation(time.Now())
		err := r.tab.Page.Traverse(ctx, delta)
		if err != nil {
			r.tab.EndNavigation()
		}
		await(ctx, r.w.state, settle.UnsurePatience, func() bool {
			n := r.tab.Facts().Navigation
			return n.At.IsZero() || n.Started
		})
		if errors.Is(err, provider.ErrNoHistory) {
			return fault.NavigationFailed.Errorf("there is no page to go %s to in this tab", map[bool]string{true: "back", false: "forward"}[delta < 0])
		}
		return err
	}}.action()
}

// A journey is a navigation that the caller has asked for.
type journey struct {
	url   string // empty if it is not known
	until Until
	start func(context.Context, *Run) error
}

func (j journey) action() *Action {
	return &Action{Send: j.travel, manner: manner{ready: readyToLeave, leavesPage: true, needsAnswer: true, skipContent: j.until == DOMContentLoaded}}
}

// readyToLeave gives the run a tab that is neither loading nor frozen.
func readyToLeave(ctx context.Context, r *Run) (err error) {
	w, t := r.w, r.tab
	if t.Facts().Navigation.Started {
		w.strip.stopLoading(ctx, t)
	}
	if t.Facts().URL == tabs.Blank {
		return nil
	}
	// The navigation may stay within the document, and then is an action like any other.
	err = r.arm(ctx)
	if so := w.state.Action(); err == nil && so.Stops+so.Dialogs > 0 {
		var d *Document
		if d, err = w.documents.in(ctx, t, tabs.MainFrame); err == nil {
			_, err = d.Probe(ctx, 2, 0) // does it do that again?
		}
	}
	// A page that cannot be asked can still be left.
	if err != nil && fault.Of(err) == "" && !isPassing(err) {
		return err
	}
	w.state.ResetStrikes()
	if facts := t.Facts(); facts.Nagging && !facts.Closed {
		r.tab, err = w.strip.replace(ctx, t, "kept opening dialogs")
	} else {
		r.tab, err = w.strip.current(ctx)
	}
	return err
}

func (j journey) travel(ctx context.Context, r *Run) error {
	w := r.w
	bounded, cancel := context.WithTimeout(ctx, w.opts.NavigationTimeout)
	defer cancel()

	commits := r.tab.Facts().Commits
	err := w.calls.explain(bounded, r.tab, j.start(bounded, r))
	var failure provider.NetworkError
	if err == nil || errors.As(err, &failure) {
		w.calls.awaitDocument(bounded, r.tab, w.opts.NavigationTimeout)
		if err = j.outcome(bounded, r, failure, commits); err == nil {
			err = j.awaitState(bounded, w)
		}
	}
	if bounded.Err() != nil {
		return j.giveUp(ctx, r)
	}
	if err != nil && !errors.Is(err, errDialog) {
		return err
	}
	w.state.Loaded()
	return nil
}

// outcome returns the error of a navigation that has ended, if it is one. The tab had so many commits before it.
func (j journey) outcome(ctx context.Context, r *Run, failure provider.NetworkError, commits int) error {
	state := r.w.state
	if failure == aborted {
		await(ctx, state, settle.UnsurePatience, func() bool {
			so := state.Action()
			return so.Downloaded || so.Stayed || so.Blocked != nil || r.tab.Facts().Commits > commits
		})
	}
	facts, so := r.tab.Facts(), state.Action()
	moved := facts.Commits > commits
	switch {
	case facts.Crashed:
		return errCrashed
	case so.Blocked != nil && !moved:
		r.w.opts.Notes.Withdraw(so.Blocked)
		return so.Blocked
	case failure == aborted && (so.Downloaded || moved), so.Stayed, facts.Status >= 400 && moved:
		return nil
	case failure == "" && (!facts.ErrorPage || !moved):
		return nil
	}
	url := j.url
	if moved {
		url = facts.URL
	}
	if failure == "" {
		failure = facts.Failure
	}
	var cause error = failure
	// Behind our proxy, the browser sees only a dropped connection.
	if host, err := egress.HostOf(url); err == nil {
		if why := state.WhyUnreached(host.String()); fault.Of(why) != "" {
			return why
		} else if why != nil {
			cause = fault.Reword(errors.Join(egress.NetworkError(why, failure), why), why.Error())
		}
	}
	advice := "check the URL, or try again later"
	switch {
	case strings.HasPrefix(string(failure), "ERR_CERT") && !r.w.opts.Context.IgnoreHTTPSErrors:
		advice = "the site's certificate is not trusted; for a test server, the user can set IgnoreHTTPSErrors (--ignore-https-errors)"
	case strings.Contains(string(failure), "SSL_CLIENT_AUTH"):
		advice = "the site asks for a client certificate, and the browser has none that it takes"
	case r.w.opts.Offline:
		advice = "SetOffline has cut the session off"
	}
	return fault.NavigationFailed.Errorf("%s: %w; %s", r.w.opts.Notes.Quote(url), cause, advice)
}

// loadFailure returns an error if a tab shows the browser's own page about a failure, which would pass for an empty one.
func (o *Options) loadFailure(t *tabs.Tab) error {
	if facts := t.Facts(); facts.ErrorPage && facts.Status < 400 {
		return fault.NavigationFailed.Errorf("the tab has no page, since %s did not load", o.Notes.Quote(facts.URL))
	}
	return nil
}

// awaitState waits until the current tab has reached the journey's state, following the page if it moves on.
func (j journey) awaitState(ctx context.Context, w *Window) error {
	state := inpage.Complete
	if j.until == DOMContentLoaded {
		state = inpage.Interactive
	}
	for reached := false; !reached; {
		if err := w.documents.withMain(ctx, w.opts.NavigationTimeout, func(d *Document) (err error) {
			reached, err = d.AwaitState(ctx, state, askAgain)
			return err
		}); err != nil {
			return err
		}
	}
	if j.until != NetworkIdle {
		return nil
	}
	return settle.Poll(ctx, settle.SystemClock{}, w.opts.NavigationTimeout, func(int) (bool, error) {
		underWay, last := w.state.Traffic()
		return settle.NetworkIdle(underWay, time.Since(last)), nil
	})
}

// giveUp ends a navigation that has run out of time.
func (j journey) giveUp(ctx context.Context, r *Run) error {
	opts, pending := r.w.opts, r.tab.Facts().Navigation
	if pending.Started {
		r.w.strip.stopLoading(ctx, r.tab)
		// What held it up may be a dialog that can no longer be answered.
		if r.w.state.Action().Dialogs > 0 {
			r.tab.SetNagging()
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case pending.Started:
		return fault.NavigationTimeout.Errorf("%s sent no page in %v; try again later", opts.Notes.Quote(pending.URL), opts.NavigationTimeout)
	}
	return fault.NavigationTimeout.Errorf("%s did not reach %s in %v; snapshot shows what has loaded",
		opts.Notes.Quote(r.tab.Facts().URL), j.until, opts.NavigationTimeout)
}
