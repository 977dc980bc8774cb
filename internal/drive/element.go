package drive

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// retryGap is the pause between two looks at an element that is not ready.
const retryGap = 40 * time.Millisecond

var refForm = regexp.MustCompile(`^e\d+$`)

// An element is what a ref stands for.
type element struct {
	refs.Binding
	ref string
	doc *document
}

func (w *Window) element(ref string) (*element, error) {
	if ref == "" {
		return nil, fault.InvalidArgument.Errorf("give a ref from the snapshot, such as e3")
	}
	binding, known := w.Table.Lookup(ref)
	w.mu.Lock()
	defer w.mu.Unlock()
	d := w.documents[binding.Target.Document]
	switch {
	case !refForm.MatchString(ref):
		return nil, fault.RefNotFound.Errorf("%s is not a ref; use one from the snapshot, such as e3", w.quote(ref))
	case !known || d == nil:
		return nil, fault.RefNotFound.Errorf("%s is not on the current page; take a new snapshot", line.Clip(ref, 20))
	case d.tab != w.current:
		return nil, fault.RefNotFound.Errorf("%s belongs to tab %d; switch to that tab first", ref, slices.Index(w.tabs, d.tab))
	}
	return &element{binding, ref, d}, nil
}

func (e *element) String() string {
	if e.Name == "" {
		return fmt.Sprintf("%s (%s)", e.ref, e.Role)
	}
	return fmt.Sprintf("%s (%s %s)", e.ref, e.Role, e.doc.w.quote(e.Name))
}

// binding is how the script is told which element is meant.
func (e *element) binding() inpage.Args {
	return inpage.Args{"id": e.Target.Node, "role": e.Role, "name": e.Name}
}

// callOn calls a method of the script with the element as its target.
func callOn[T any](ctx context.Context, e *element, method string, args inpage.Args) (T, error) {
	all := inpage.Args{"target": e.binding()}
	maps.Copy(all, args)
	result, err := call[T](ctx, e.doc, method, all)
	return result, e.explain(err)
}

// explain words a refusal about the element.
func (e *element) explain(err error) error {
	var refusal *inpage.Refusal
	if errors.Is(err, provider.ErrDocumentGone) {
		refusal = &inpage.Refusal{Kind: inpage.Gone, Reason: "its page has been replaced"}
	} else if !errors.As(err, &refusal) || fault.Of(err) != "" {
		return err
	}
	refusal.Reason = line.Clip(line.Flatten(e.doc.w.Secrets.Mask(refusal.Reason)), 2*quoteLimit)
	switch refusal.Kind {
	case inpage.Gone:
		return fault.RefNotFound.Errorf("%s: %w; take a new snapshot", e, refusal)
	case inpage.Invalid:
		return fault.InvalidArgument.Errorf("%s: %w", e, refusal)
	case inpage.Blocked:
		if strings.Contains(refusal.Reason, "covered") {
			return fault.NotActionable.Errorf("%s: %w; close that or deal with it first", e, refusal)
		}
		return fault.NotActionable.Errorf("%s: %w; take a snapshot to see what the page needs", e, refusal)
	default:
		return fault.NotActionable.Errorf("%s: %w", e, refusal)
	}
}

// patiently calls try until the element is ready, or the action's time is up.
func (w *Window) patiently(ctx context.Context, try func(attempt int) error) error {
	deadline := read(w, func() time.Time { return w.action.began }).Add(w.ActionTimeout)
	for attempt := 0; ; attempt++ {
		err := try(attempt)
		var refusal *inpage.Refusal
		mayPass := errors.As(err, &refusal) && refusal.Kind == inpage.Blocked || errors.Is(err, errNavigating)
		if !mayPass || attempt > 0 && time.Now().After(deadline) {
			return err
		}
		if err := pause(ctx, retryGap); err != nil {
			return err
		}
	}
}

// An aim is where and how an element can be reached.
type aim struct {
	Point  provider.Point // in the tab's viewport
	Option bool           // it is an option of a select, which the mouse cannot reach
	Origin string
	Mac    bool
	KeyUp  bool // the field has a listener for it
}

// aim asks a method of the script for a point, and takes it up through the frames.
func (w *Window) aim(ctx context.Context, e *element, method string, args inpage.Args) (found aim, err error) {
	err = w.patiently(ctx, func(attempt int) (err error) {
		args["attempt"] = attempt
		if found, err = callOn[aim](ctx, e, method, args); err != nil {
			return err
		}
		for d := e.doc; d.frame != mainFrame; d = d.parent {
			if found.Point, err = call[provider.Point](ctx, d.parent, "throughFrame", inpage.Args{"id": d.host, "point": found.Point}); err != nil {
				return e.explain(err)
			}
		}
		return nil
	})
	return found, err
}

// arm starts watching in every frame of a tab but one. With guard, they keep a stray click from the page.
func (w *Window) arm(ctx context.Context, t *tab, except *document, guard bool) error {
	frames, err := w.childFrames(ctx, t)
	if err != nil {
		return err
	}
	armFrame := func(frame provider.FrameID) error {
		if except != nil && except.frame == frame {
			return nil
		}
		d, err := w.document(ctx, t, frame)
		if err != nil {
			return err
		}
		return d.run(ctx, "arm", inpage.Args{"guard": guard})
	}
	if err := armFrame(mainFrame); err != nil {
		return err
	}
	parallel(frames, func(_ int, frame provider.FrameID) { _ = armFrame(frame) }) // one that is loading watches by itself
	return nil
}

// act runs an action in the current tab, and waits for its effect.
func (w *Window) act(ctx context.Context, action func(context.Context, *tab) error) error {
	w.begin()
	defer w.end()
	var t *tab
	if err := w.withMain(ctx, w.ActionTimeout, func(d *document) error {
		t = d.tab
		return w.arm(ctx, t, nil, false)
	}); err != nil {
		return err
	}
	if err := action(ctx, t); err != nil {
		return err
	}
	_, err := w.settle(ctx, false)
	return err
}

// actOn is like act, for an action that has the element's own document start watching.
func (w *Window) actOn(ctx context.Context, ref string, action func(context.Context, *element) error) error {
	return w.with(ctx, ref, func(ctx context.Context, e *element) error {
		if err := w.patiently(ctx, func(int) error { return e.explain(w.arm(ctx, e.doc.tab, e.doc, false)) }); err != nil {
			return err
		}
		if err := action(ctx, e); err != nil {
			return err
		}
		_, err := w.settle(ctx, false)
		return err
	})
}

// with runs an action that does its own arming and waiting.
func (w *Window) with(ctx context.Context, ref string, action func(context.Context, *element) error) error {
	if _, err := w.currentTab(ctx); err != nil {
		return err
	}
	e, err := w.element(ref)
	if err != nil {
		return err
	}
	w.begin()
	defer w.end()
	return action(ctx, e)
}

// release marks the moment from which a dialog is the action's own effect.
func (w *Window) release() {
	w.locked(func() { w.action.dismissing = false })
}

// input sends input to a tab. It is never repeated.
func (w *Window) input(ctx context.Context, t *tab, f func(context.Context) error) error {
	w.release()
	return sent(w.send(ctx, t, f))
}

// sent drops the errors that only show that input has had an effect.
func sent(err error) error {
	if errors.Is(err, errDialog) || isPassing(err) {
		return nil
	}
	return err
}
