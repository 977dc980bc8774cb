package drive

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

const (
	// A navigation or a tab that a page has asked for may never come.
	requestPatience = time.Second
	// scriptLinger covers the time between a script's arrival and its running.
	scriptLinger = 40 * time.Millisecond
	// idleProbe is how long a probe lasts while the page cannot be asked.
	idleProbe = 50 * time.Millisecond
)

// begin starts an action. A dialog that is still open is in its way, and is dismissed.
func (w *Window) begin() {
	w.locked(func() {
		w.action = action{began: time.Now(), running: true, dismissing: true}
		for _, d := range w.dialogs {
			w.answer(d, false, "")
		}
		w.dialogs = nil
	})
}

func (w *Window) end() {
	w.locked(func() { w.action.running, w.action.dismissing = false, false })
}

// Rest is called between calls: a freeze in one is not held against the next.
func (w *Window) Rest() {
	w.locked(func() { w.action.interrupts, w.action.dialogs = 0, 0 })
}

// A waiter probes the current tab for the effects of one action.
type waiter struct {
	*Window
	skipLoad bool // the caller does not want to wait for the load event
	probed   bool
	shared   map[*document]bool // whose listeners are up to date
	missed   bool
}

// settle waits for what the action set going. It reports whether a click missed.
func (w *Window) settle(ctx context.Context, skipLoad bool) (missed bool, err error) {
	x := &waiter{Window: w, skipLoad: skipLoad, shared: map[*document]bool{}}
	pending, err := settle.Action(ctx, settle.SystemClock{}, x.probe)
	if len(pending) > 0 {
		w.Notes.Addf("still pending after %v: %s", settle.ActionLimit, strings.Join(pending[:min(len(pending), 5)], "; "))
	}
	// A link that opens a download in a new tab leaves that tab empty.
	if t := read(w, func() *tab { return w.current }); t != nil && read(w, func() bool { return w.action.downloaded && t.announce && t.url == blank }) {
		w.closeTab(ctx, t)
	}
	if errors.Is(err, errDialog) || errors.Is(err, errMissed) {
		err = nil
	}
	return x.missed, err
}

var errMissed = errors.New("the click missed")

func (x *waiter) probe(ctx context.Context) (settle.Activity, error) {
	t, err := x.currentTab(ctx)
	if err != nil {
		return settle.Activity{}, err
	}
	activity, err := x.probeTab(ctx, t)
	if isPassing(err) {
		x.await(ctx, idleProbe, func() bool { return !t.navigating[mainFrame].started || x.obstacle(t, false) != nil })
		activity.Loading, err = []string{"the page"}, ctx.Err()
	}
	if err == nil && x.missed {
		err = errMissed
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	activity.Loading = append(activity.Loading, x.loading(t)...)
	return activity, err
}

func (x *waiter) probeTab(ctx context.Context, t *tab) (activity settle.Activity, err error) {
	frames, err := x.childFrames(ctx, t)
	if err != nil {
		return activity, err
	}
	wait := 1
	if len(frames) > 0 && !x.probed {
		wait = 2 // a message to or from another process needs a moment
	}
	x.probed = true
	if err := x.probeFrame(ctx, t, mainFrame, wait, &activity); err != nil {
		return activity, err
	}
	if frames, err = x.childFrames(ctx, t); err != nil {
		return activity, err
	}
	// A frame that cannot be asked has nothing to wait for but its navigation.
	parallel(frames, func(_ int, frame provider.FrameID) { _ = x.probeFrame(ctx, t, frame, 0, &activity) })
	return activity, nil
}

func (x *waiter) probeFrame(ctx context.Context, t *tab, frame provider.FrameID, wait int, activity *settle.Activity) error {
	d, err := x.document(ctx, t, frame)
	if err != nil {
		return err
	}
	p, err := call[inpage.Probe](ctx, d, "probe", inpage.Args{"frames": wait, "heard": d.report})
	if err != nil {
		return err
	}
	d.elements, d.report = p.Elements, p.Report
	x.mu.Lock()
	x.action.sharedWorkers = append(x.action.sharedWorkers, p.SharedWorkers()...)
	activity.Documents = append(activity.Documents, p.Journal(d.id))
	if p.Loading && p.IsNew && !x.skipLoad {
		activity.Loading = append(activity.Loading, "the page's load event")
	}
	if p.Downloading && !x.action.downloaded && x.action.blocked == nil && len(x.action.unreached) == 0 {
		activity.Loading = append(activity.Loading, "a download")
	}
	if p.Copied() {
		x.copied()
	}
	x.missed = x.missed || p.Missed
	unsure := p.Painting && !x.shared[d]
	x.shared[d] = x.shared[d] || unsure
	x.mu.Unlock()

	if !unsure {
		return nil
	}
	if err := d.shareListeners(ctx); err != nil {
		return err
	}
	return x.probeFrame(ctx, t, frame, 0, activity)
}

// loading describes what the browser is doing for the action. The lock is held.
func (x *waiter) loading(t *tab) (pending []string) {
	for frame, n := range t.navigating {
		current := frame == mainFrame || !n.at.Before(x.action.began) && !x.skipLoad
		if current && (n.started || time.Since(n.at) < requestPatience) {
			pending = append(pending, "the navigation to "+x.quote(n.url))
		}
	}
	for id, r := range x.requests.open {
		if slices.Contains(x.action.sharedWorkers, r.URL) {
			delete(x.requests.open, id)
		} else if x.isActionCode(r) {
			pending = append(pending, "the "+r.Type+" "+x.quote(r.URL))
		}
	}
	if time.Since(x.action.scriptAt) < scriptLinger {
		pending = append(pending, "a script")
	}
	// Playwright tells of a new tab only once its server has answered.
	if asked := x.action.popupAt; !asked.IsZero() && (isWeb(x.action.popupURL) || time.Since(asked) < requestPatience) || x.current != t {
		pending = append(pending, "a new tab")
	}
	if x.action.downloaded && x.downloads > 0 {
		pending = append(pending, "a download")
	}
	return pending
}
