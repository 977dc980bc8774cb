package drive

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

// waiting returns an action that leaves the page alone.
func waiting(wait func(context.Context, *Run) error) *Action {
	untouched := func(context.Context, *Run) error { return nil }
	return &Action{Send: wait, manner: manner{ready: untouched, leavesDialog: true, needsAnswer: true, skipSettle: true}}
}

// Wait returns the action that lets time pass.
func Wait(duration time.Duration) *Action {
	return waiting(func(ctx context.Context, _ *Run) error { return Pause(ctx, duration) })
}

// WaitFor returns the action that waits until the page shows one text and not another. An empty one is not looked for.
func WaitFor(text, gone string, limit time.Duration) *Action {
	// Lines break a sentence at each link, so spaces do not count.
	fold := func(text string) string {
		return strings.ToLower(strings.Join(strings.FieldsFunc(text, unicode.IsSpace), ""))
	}
	return waiting(func(ctx context.Context, r *Run) error {
		opts, deadline := r.w.opts, time.Now().Add(limit)
		return settle.Poll(ctx, settle.SystemClock{}, limit, func(int) (bool, error) {
			page, err := r.w.Reader().readPage(ctx, "", time.Until(deadline))
			if errors.Is(err, errDialog) {
				return true, nil
			} else if err != nil {
				return true, err
			}
			switch shown := fold(opts.Secrets.Mask(textOf(page.Roots))); {
			case !strings.Contains(shown, fold(text)):
				return false, fault.ActionTimeout.Errorf("%s did not appear in %v; take a snapshot to see the page", opts.Notes.Quote(text), limit)
			case gone != "" && strings.Contains(shown, fold(gone)):
				return false, fault.ActionTimeout.Errorf("%s is still there after %v; take a snapshot to see the page", opts.Notes.Quote(gone), limit)
			}
			return true, nil
		})
	})
}

func textOf(roots []*refs.Node) string {
	var parts []string
	walk(roots, func(n *refs.Node) {
		for _, part := range []string{n.Name, n.Value} {
			if part != "" {
				parts = append(parts, part)
			}
		}
	})
	return strings.Join(parts, " ")
}
