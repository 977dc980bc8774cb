package drive

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

// waiting returns an action that leaves the page alone.
func waiting(wait func(context.Context, *Run) error) *Action {
	untouched := func(context.Context, *Run) error { return nil }
	return &Action{Send: wait, manner: manner{ready: untouched, leavesDialog: true, needsAnswer: true, sendsNothing: true, skipSettle: true}}
}

// Wait returns the action that lets time pass.
func Wait(duration time.Duration) *Action {
	return waiting(func(ctx context.Context, _ *Run) error { return Pause(ctx, duration) })
}

// WaitFor returns the action that waits until the page shows one text and not another. An empty one is not looked for.
func WaitFor(text, gone string, limit time.Duration) *Action {
	return waiting(func(ctx context.Context, r *Run) error {
		opts, deadline := r.w.opts, time.Now().Add(limit)
		wanted, unwanted := phrase(opts.Passwords.Mask(text)), phrase(opts.Passwords.Mask(gone))
		return settle.Poll(ctx, settle.SystemClock{}, limit, func(int) (bool, error) {
			page, err := r.w.Reader().readPage(ctx, "", time.Until(deadline))
			if errors.Is(err, errDialog) {
				if dialog, _ := r.w.state.Dialog(); text != "" && gone == "" && phrase(text).isIn(dialog.Message) {
					return true, nil
				}
				return true, fault.DialogOpen.Errorf("the wait has ended early, because a dialog halts the page; answer it with dialog, then wait again")
			} else if err != nil {
				return true, err
			}
			switch shown := textOf(page.Roots, opts.Secrets.Mask); {
			case !wanted.isIn(shown):
				return false, fault.ActionTimeout.Errorf("%s did not appear in %v; take a snapshot to see the page", opts.Notes.Quote(text), limit)
			case gone != "" && unwanted.isIn(shown):
				return false, fault.ActionTimeout.Errorf("%s is still there after %v; take a snapshot to see the page", opts.Notes.Quote(gone), limit)
			}
			return true, nil
		})
	})
}

// Shows reports whether a page has a text, as [WaitFor] would see it.
func Shows(page refs.Page, text string) bool { return phrase(text).isIn(textOf(page.Roots, page.Mask)) }

// lineEnd parts the lines of a view. They break a sentence at each link, so it may or may not stand for a space.
const lineEnd = "\x00"

// A phrase is a text that is looked for whatever its case, with a space wherever it has one and nowhere else.
type phrase string

func (p phrase) isIn(text string) bool {
	fold := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }
	wanted, text := fold(string(p)), fold(text)
	for start := range len(text) + 1 {
		if startsWith(text[start:], wanted) {
			return true
		}
	}
	return false
}

func startsWith(text, wanted string) bool {
	for ; wanted != ""; text = text[1:] {
		switch {
		case text == "":
			return false
		case text[0] == wanted[0], text[:1] == lineEnd && wanted[0] == ' ':
			wanted = wanted[1:]
		case text[:1] != lineEnd:
			return false
		}
	}
	return true
}

func textOf(roots []*refs.Node, mask func(string) string) string {
	var parts []string
	walk(roots, func(n *refs.Node) {
		for _, part := range []string{n.Name, n.Value} {
			if part = strings.TrimSpace(part); part != "" {
				parts = append(parts, mask(part))
			}
		}
	})
	return strings.Join(parts, lineEnd)
}
