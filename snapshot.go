package browser

import (
	"context"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/refs"
)

// A Snapshot is a view of a page, with a ref for each control. Its String
// method gives the text for a model, and its Ref method finds a ref for a program.
type Snapshot = refs.Snapshot

// Effects are the downloads, dialogs, toasts and tabs that the notes of a [Snapshot] tell of.
type Effects = refs.Effects

// SnapshotOptions narrow or widen a snapshot.
type SnapshotOptions struct {
	// InteractiveOnly leaves out what has no ref.
	InteractiveOnly bool
	// Ref limits the snapshot to that element and what is in it.
	Ref string
	// MaxChars, if not zero, is the only bound, and names and texts stay whole.
	MaxChars int
}

// Snapshot returns the current tab as it is now. The options may be nil.
func (s *Session) Snapshot(ctx context.Context, opts *SnapshotOptions) (*Snapshot, error) {
	if opts == nil {
		opts = &SnapshotOptions{}
	}
	budget := s.pool.Budget
	if opts.MaxChars < 0 {
		return nil, fault.InvalidArgument.Errorf("maxChars cannot be negative")
	} else if opts.MaxChars > 0 {
		budget = refs.Budget{Chars: opts.MaxChars}
	}
	return s.doWithView(ctx, "snapshot", func(ctx context.Context) (*Snapshot, error) {
		page, err := s.window.Reader().Page(ctx, opts.Ref)
		switch {
		case err != nil:
			return nil, err
		case opts.InteractiveOnly:
			return s.options.Table.Controls(page, budget), nil
		}
		view := s.options.Table.Render(page, budget)
		if *opts == (SnapshotOptions{}) {
			s.shown = view
		}
		return view, nil
	})
}

// Find returns the lines of the whole page that contain text, whatever its case,
// each with a ref. A role that is not empty must match too. A note says
// if a part of the page was cut, and so not searched.
func (s *Session) Find(ctx context.Context, text, role string) (*Snapshot, error) {
	if strings.TrimSpace(text) == "" && role == "" {
		return nil, fault.InvalidArgument.Errorf("give a text or a role to find")
	}
	return s.doWithView(ctx, "find "+strconv.Quote(text), func(ctx context.Context) (*Snapshot, error) {
		page, err := s.window.Reader().Page(ctx, "")
		if err != nil {
			return nil, err
		}
		if note := unsearched(page.Roots, s.options.Table.Ref); note != "" {
			page.Notes = append(page.Notes, note)
		}
		view := s.options.Table.Find(page, s.pool.Budget, text, role)
		if len(view.Lines) == 0 {
			view.Notes = append(view.Notes, "nothing matches")
		}
		return view, nil
	})
}

// unsearched returns the note on the parts that a tree lacks, or nothing if it is whole.
func unsearched(roots []*refs.Node, refOf func(*refs.Node) string) string {
	const refsShown = 5
	var cut bool
	var leads []string
	var visit func([]*refs.Node)
	visit = func(nodes []*refs.Node) {
		for _, n := range nodes {
			cut = cut || n.Partial
			// Where a page is too large, the mark is on the last thing that was read, and nothing lies behind its ref.
			unread := n.Partial && len(n.Children) == 0 && !n.Prose && (n.Name == "" || n.Role == "iframe")
			if unread && len(leads) < refsShown {
				leads = append(leads, refOf(n))
			}
			visit(n.Children)
		}
	}
	visit(roots)
	if !cut {
		return ""
	}
	note := "a part of the page was cut (too deep, too large or too many frames) and not searched"
	if len(leads) > 0 {
		note += "; snapshot reads on from the ref " + strings.Join(leads, ", ")
	}
	return note
}

// act runs an action and returns the page once its effects have settled.
func (s *Session) act(ctx context.Context, name string, action func(context.Context) error) (*Snapshot, error) {
	return s.doWithView(ctx, name, func(ctx context.Context) (*Snapshot, error) {
		if err := action(ctx); err != nil {
			return nil, err
		}
		page, err := s.window.Reader().PageAfterAction(ctx)
		if err != nil {
			return nil, err
		}
		view, earlier := s.options.Table.Render(page, s.pool.Budget), s.shown
		s.shown = view
		if s.pool.Diff && earlier != nil {
			s.shown = view.Since(earlier)
		}
		return s.shown, nil
	})
}
