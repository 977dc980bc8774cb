package drive

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

// A Run is what the stages of one [Action] work with.
type Run struct {
	// Element is that of the action's ref, or nil.
	Element *Element
	// Doc is the element's document, or else the tab's own.
	Doc *Document
	// Attempt counts the calls of Aim, from zero.
	Attempt int

	w      *Window
	tab    *tabs.Tab
	pinned map[string]string
	// patience is how long its element may take to become usable.
	patience time.Duration
	insists  bool
	guarded  bool
	sent     bool // input may have reached the page
	looping  bool // a step of it has started work that does not end soon
}

// Find is for Aim. It returns the element of a further ref or target.
func (r *Run) Find(ctx context.Context, source string) (*Element, error) {
	return r.w.documents.find(ctx, cmp.Or(r.pinned[source], source))
}

// Look reads the tab as targets see it. It ends the watch on the page, and so is not for Send.
func (r *Run) Look(ctx context.Context) (*target.Page, error) { return r.w.documents.look(ctx) }

// Frames returns the tab's embedded documents that have been read.
func (r *Run) Frames() []*Document { return r.w.documents.embedded(r.tab) }

// GuardPress is for Aim. It keeps a press from the page unless it lands on the
// element. The page can move between aiming and the press; the action is then aimed again.
func (r *Run) GuardPress() { r.guarded = true }

// Input gives the tab input.
func (r *Run) Input(ctx context.Context, send func(context.Context, provider.Page) error) error {
	return r.w.calls.command(ctx, r.tab, func(ctx context.Context) error { return send(ctx, r.tab.Page) })
}

// Interrupted reports whether a dialog or another page now has the input that was meant for [Run.Doc].
func (r *Run) Interrupted() bool {
	return !r.Doc.isShown() || r.w.calls.scriptObstacle(r.tab) != nil || r.w.state.Current() != r.tab
}

// Notef tells the caller something with the result.
func (r *Run) Notef(format string, args ...any) { r.w.opts.Notes.Addf(format, args...) }

// Viewport returns the tab's, in CSS pixels.
func (r *Run) Viewport(ctx context.Context) (provider.Rect, error) { return r.w.Reader().Viewport(ctx) }

// HasTouchScreen reports whether the session is a phone's or a tablet's.
func (r *Run) HasTouchScreen() bool { return r.w.opts.Context.Emulation.Mobile }

// LastTap returns where the window keeps the time of its latest tap.
func (r *Run) LastTap() *time.Time { return &r.w.lastTap }

// Resize sets the tab's viewport.
func (r *Run) Resize(ctx context.Context, width, height int) error {
	r.tab.SetSize(width, height)
	return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.Resize(ctx, width, height) })
}

// ExpectChooser says that the action will answer a file chooser.
func (r *Run) ExpectChooser() { r.w.state.ExpectChooser() }

// Chooser returns the file input that has asked for files during the action, and
// its document. That is nil if none has.
func (r *Run) Chooser(ctx context.Context) (*Document, provider.NodeID, error) {
	chooser := r.w.state.Action().Chooser
	if chooser == nil || chooser.Input == "" {
		return nil, "", nil
	}
	frame := chooser.Frame
	if main, _ := frameID(ctx, r.tab, tabs.MainFrame); main == frame {
		frame = tabs.MainFrame
	}
	d, err := r.w.documents.in(ctx, r.tab, frame)
	return d, chooser.Input, err
}

// PickerOpened reports whether a script has opened a file picker of the kind that cannot be answered.
func (r *Run) PickerOpened() bool {
	chooser := r.w.state.Action().Chooser
	return chooser != nil && chooser.Input == ""
}

// MayPaste reports whether the clipboard is free of another session's copy.
func (r *Run) MayPaste() bool { return r.w.events.clipboard.mayPaste() }

// Capability returns the tab as the optional interface of an ability, whose lack is else the error.
// Send asks before it gives any input, for that error says that there was none.
func Capability[T any](r *Run, ability provider.Ability) (T, error) {
	able, err := need[T](r.w.opts, r.tab.Page, ability)
	if err != nil {
		return able, unsent{err}
	}
	return able, nil
}

// Lacks reports whether the provider is known to lack an ability.
func (r *Run) Lacks(ability provider.Ability) bool { return r.w.opts.lacks(ability) }

// Await is for a step of Send that gives no input. It tries the step again while it is refused for a reason that may pass.
func (r *Run) Await(ctx context.Context, step func() error) error {
	return retry(ctx, r.patience, r.insists, func(int) error { return step() })
}

// AwaitHandlers lets the page finish with one step of an input before the next. The document is the one that took it.
func (r *Run) AwaitHandlers(ctx context.Context, d *Document, pace settle.Pace) error {
	last, follows := d.paced, false
	// What outlasts one wait is a loop, and would slow down every key.
	defer func() { d.paced, r.looping = last, r.looping || follows }()
	return settle.Handlers(ctx, settle.SystemClock{}, pace, func(ctx context.Context, first bool) ([]settle.Work, error) {
		frames := 1
		if first {
			frames = 0
		}
		report, err := d.InputWork(ctx, frames, d.paced)
		if report.Missed {
			err = errMissed
		}
		open := slices.DeleteFunc(report.Journal(d.id).Started, func(w settle.Work) bool { return r.looping && w.Parent != 0 })
		follows = slices.ContainsFunc(open, func(w settle.Work) bool {
			return w.Parent != 0 && w.Kind != settle.Request && w.Delay <= time.Duration(pace)
		})
		for _, work := range report.Started {
			last = max(last, work.ID)
		}
		return open, err
	})
}

// Quote makes a page's text fit for a note or an error.
func (r *Run) Quote(text string) string { return r.w.opts.Notes.Quote(text) }
