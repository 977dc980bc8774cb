package browser

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/harness"
	"github.com/browser/browser/internal/locator"
)

func init() {
	harness.Extend = func(opts any, with *harness.Options) { opts.(*SessionOptions).harness = with }
	harness.Of = func(s any) harness.Session { return harnessed{s.(*Session)} }
}

// untraced names the calls that a test repeats until an assertion holds.
const untraced = "look"

// harnessed implements [harness.Session].
type harnessed struct{ *Session }

func (h harnessed) Locate(ctx context.Context, path locator.Path) (matches []drive.Match, count int, err error) {
	err = h.do(ctx, untraced, func(ctx context.Context) (err error) {
		matches, count, err = h.window.Reader().Locate(ctx, path, drive.WithDetails)
		return err
	})
	return matches, count, err
}

func (h harnessed) DoAtOnce(ctx context.Context, given any) (*Snapshot, error) {
	step := given.(Step)
	if err := step.check(); err != nil {
		return nil, err
	}
	return h.act(ctx, step.summary(), func(ctx context.Context) error {
		h.words = h.inWords(step)
		action, err := verbs[step.Action].plan(h.Session, step)
		if err != nil {
			return err
		}
		return h.window.Run(ctx, action.AtOnce())
	})
}

func (h harnessed) Focus(ctx context.Context, ref string, focused bool) (*Snapshot, error) {
	step := Step{Action: map[bool]string{true: "focus", false: "blur"}[focused], Ref: ref}
	return h.act(ctx, step.summary(), func(ctx context.Context) error {
		h.words = h.inWords(step)
		return h.window.Run(ctx, &drive.Action{Ref: ref, NeedsRef: true, Send: func(ctx context.Context, r *drive.Run) error {
			return r.Doc.SetFocus(ctx, r.Element.Target, focused)
		}})
	})
}

func (h harnessed) Run(ctx context.Context, name, code string) (value json.RawMessage, view *Snapshot, err error) {
	view, err = h.act(ctx, cmp.Or(name, untraced), func(ctx context.Context) error {
		return h.window.Run(ctx, drive.Evaluate(code, "", func(result json.RawMessage) { value = result }))
	})
	return value, view, err
}

func (h harnessed) Stored(ctx context.Context, key string) (*string, error) {
	return get(ctx, h.Session, untraced, func(ctx context.Context) (*string, error) { return h.window.Reader().Stored(ctx, key) })
}

func (h harnessed) Likeness(ctx context.Context) (drive.Likeness, error) {
	return get(ctx, h.Session, untraced, func(ctx context.Context) (drive.Likeness, error) { return h.window.Reader().Likeness(ctx) })
}
