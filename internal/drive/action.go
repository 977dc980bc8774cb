package drive

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

// An Action is what is particular to one thing that a person does.
// [Window.Run] takes it through five stages:
//
//   - aim: Aim finds the place, and is called again while a refusal may pass.
//   - arm: every frame starts watching. This follows aiming, so that what a
//     scroll or a long wait set going does not count as the action's effect.
//   - send: Send gives the input, once.
//   - settle: what the input set going is waited for.
//   - verify: Verify checks the effect.
//
// A refusal of the script that any of them returns is worded as one about the
// action's element.
type Action struct {
	// Ref names the element, as a ref or a target. It may be empty, unless NeedsRef is set.
	Ref      string
	NeedsRef bool
	// Pinned has the refs of targets that are not to be looked for again. It may be nil.
	Pinned map[string]string

	// Aim may be nil. It must do nothing that cannot be done twice.
	Aim func(context.Context, *Run) error
	// Send is repeated only when a guard has kept its press from the page.
	// An error that only shows its effect, such as an open dialog, is dropped.
	// Any other counts as one after input, unless it comes by [UnsentIfGone] or [Capability].
	Send func(context.Context, *Run) error
	// Verify may be nil. It returns [Done], or a further action, which is then run on the same element.
	// It is left out if the input has opened a dialog or left the document, unless VerifiesAlways is set.
	Verify         func(context.Context, *Run) (*Action, error)
	VerifiesAlways bool

	manner manner
}

// Done is what Verify returns when nothing is to follow.
var Done = &Action{}

// AtOnce makes the action return without waiting for its effects.
func (a *Action) AtOnce() *Action {
	a.manner.atOnce = true
	return a
}

// Insisting makes the action wait for an option that is not there, too, and for a time of its own unless that is zero.
func (a *Action) Insisting(patience time.Duration) *Action {
	a.manner.insists, a.manner.patience = true, patience
	return a
}

// A manner says how an action that is no input to a page departs from the stages.
type manner struct {
	// ready takes the place of aiming and arming.
	ready func(context.Context, *Run) error
	// leavesDialog keeps an open dialog, which is otherwise dismissed.
	leavesDialog bool
	// leavesPage goes on dismissing dialogs while Send runs.
	leavesPage bool
	// needsAnswer keeps every error of Send.
	needsAnswer bool
	// sendsNothing says that Send leaves the page alone.
	sendsNothing bool
	skipSettle   bool
	// atOnce takes one look at the page in place of settling.
	atOnce      bool
	skipContent bool
	// These are set by [Action.Insisting].
	insists  bool
	patience time.Duration
}

// Run runs an action in the current tab. It alone owns timeouts, retries,
// dialogs and the note on pending work. Sent says that input may have reached the page, error or not.
func (w *Window) Run(ctx context.Context, action *Action) (sent bool, err error) {
	t, err := w.strip.current(ctx)
	if err != nil {
		return false, err
	}
	r := &Run{w: w, tab: t, pinned: action.Pinned, insists: action.manner.insists, patience: cmp.Or(action.manner.patience, w.opts.ActionTimeout)}
	if action.Ref != "" || action.NeedsRef {
		// What is wrong whatever the page shows must not dismiss its dialog.
		if err := w.documents.vet(action.Ref); err != nil {
			return false, err
		}
	}
	if !action.manner.leavesDialog {
		w.events.obey(w.state.Begin(time.Now())...)
	}
	defer w.state.End()
	if !action.manner.sendsNothing {
		w.beforeInput = w.events.network.Count()
	}
	w.letGoIfLeft(ctx, action.manner.leavesPage)
	defer w.letGoIfLeft(ctx, false)
	for action != Done && err == nil {
		action, err = r.perform(ctx, action)
	}
	return r.sent, asInvalid(r.Element.Explain(worded(err)))
}

// perform takes one action through the stages, and returns the one that is to follow.
func (r *Run) perform(ctx context.Context, action *Action) (*Action, error) {
	began := time.Now()
	for {
		if err := r.aimAndArm(ctx, action, r.patience-time.Since(began)); err != nil {
			return nil, err
		}
		err := r.send(ctx, action)
		if err == nil {
			err = r.settle(ctx, action)
		}
		missed := errors.Is(err, errMissed)
		r.sent = r.sent || !missed && !action.manner.sendsNothing && !errors.As(err, new(unsent))
		if err == nil {
			break
		}
		if !missed {
			return nil, err
		}
		if time.Since(began) > r.patience {
			return nil, fault.ActionTimeout.Errorf("%s was not clicked: it moves or gets covered each time the mouse arrives; wait, then try again", r.Element)
		}
	}
	if action.Verify == nil || !action.VerifiesAlways && r.Interrupted() {
		return Done, nil
	}
	next, err := action.Verify(ctx, r)
	if err != nil {
		return Done, IgnoreAfterInput(err)
	}
	return next, nil
}

// aimAndArm tries both until the page is ready for the input, or the time is up.
func (r *Run) aimAndArm(ctx context.Context, action *Action, patience time.Duration) error {
	if action.manner.ready != nil {
		return action.manner.ready(ctx, r)
	}
	once := func(d *Document) error {
		r.Doc, r.tab, r.guarded = d, d.tab, false
		if action.Aim != nil {
			if err := action.Aim(ctx, r); err != nil {
				return err
			}
		}
		return r.arm(ctx)
	}
	return retry(ctx, patience, r.insists, func(attempt int) error {
		if r.Attempt = attempt; action.Ref != "" {
			// A target is looked for each time, since a page may make a control anew to enable it.
			e, err := r.Find(ctx, action.Ref)
			if r.Element = e; err != nil {
				return err
			}
		}
		if r.Element == nil {
			return r.w.documents.withMain(ctx, 0, once)
		}
		err := once(r.Element.Doc)
		if action.Ref != "" && r.Element.byWords && isGone(err) {
			return absence{func() error { return r.Element.Explain(err) }}
		}
		return err
	})
}

// retry calls try until it gives anything but a refusal that may pass, or the time is up.
func retry(ctx context.Context, patience time.Duration, insists bool, try func(attempt int) error) error {
	return settle.Poll(ctx, settle.SystemClock{}, patience, func(attempt int) (bool, error) {
		err := try(attempt)
		var refusal *inpage.Refusal
		mayPass := errors.As(err, &refusal) && (refusal.MayPass() || insists && refusal.Kind == inpage.Lacking) ||
			errors.Is(err, errNavigating) || errors.As(err, new(absence))
		return !mayPass, err
	})
}

// arm starts watching in every frame of the tab.
func (r *Run) arm(ctx context.Context) error {
	frames, err := r.w.documents.childFrames(ctx, r.tab)
	if err != nil {
		return err
	}
	frames = append(frames, tabs.MainFrame)
	failures := make([]error, len(frames))
	parallel(frames, func(i int, frame provider.FrameID) {
		d, err := r.w.documents.in(ctx, r.tab, frame)
		if err == nil {
			d.guarded, err = r.guarded, d.Arm(ctx, r.guardFor(d))
		}
		// Any other frame that fails is loading, and a new document watches by itself.
		if frame == tabs.MainFrame || r.Doc != nil && frame == r.Doc.frame {
			failures[i] = err
		}
	})
	return cmp.Or(failures...)
}

func (r *Run) guardFor(d *Document) *inpage.Guard {
	if !r.guarded {
		return nil
	}
	return &inpage.Guard{Here: d == r.Doc}
}

func (r *Run) send(ctx context.Context, action *Action) error {
	if !action.manner.leavesPage {
		r.w.state.Sending()
	}
	err := action.Send(ctx, r)
	if action.manner.needsAnswer {
		return err
	}
	return IgnoreAfterInput(err)
}

// An unsent error is one of Send that came before any input.
type unsent struct{ error }

func (e unsent) Unwrap() error { return e.error }

// UnsentIfGone is for the error of Send's first call, if that looks the element up before it does anything.
// A page that keeps redrawing may replace the element even between aiming and sending.
func UnsentIfGone(err error) error {
	if isGone(err) {
		return unsent{err}
	}
	return err
}

func isGone(err error) bool {
	var refusal *inpage.Refusal
	return errors.As(err, &refusal) && refusal.Kind == inpage.Gone
}

// IgnoreAfterInput drops the errors that only show that input has had an effect.
func IgnoreAfterInput(err error) error {
	if errors.Is(err, errDialog) || isPassing(err) {
		return nil
	}
	return err
}
