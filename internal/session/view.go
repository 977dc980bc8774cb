package session

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/refs"
)

// A Lens is a browser.SnapshotOptions.
type Lens struct {
	InteractiveOnly bool
	Ref             string
	MaxChars        int
}

// Snapshot returns the current tab as it is now.
func (s *Session) Snapshot(ctx context.Context, lens Lens) (*refs.Snapshot, error) {
	budget := s.pool.Budget
	if lens.MaxChars > 0 {
		budget = refs.Budget{Chars: lens.MaxChars}
	}
	return s.call(ctx, "snapshot", func(ctx context.Context, c *call) error {
		page, err := s.reader(ctx).Page(ctx, lens.Ref)
		if err != nil {
			return err
		}
		if c.view = s.drawnByCaller(ctx, page); c.view != nil {
			return nil
		}
		if page.Compact = s.pool.Compact && (lens.Ref == "" || isContainer(page.Roots)); lens.InteractiveOnly {
			c.view = s.options.Table.Controls(page, budget)
		} else {
			c.view = s.options.Table.Render(page, budget)
		}
		if lens == (Lens{}) {
			s.show(ctx, c.view, nil)
		}
		return nil
	})
}

// reader returns one that gives a caller which draws its own views all that it may need.
func (s *Session) reader(ctx context.Context) drive.Reader {
	if CallerOf(ctx).Draw != nil {
		return s.window.Reader().WithLayout()
	}
	return s.window.Reader()
}

// drawnByCaller returns nil unless the caller has a form of its own.
func (s *Session) drawnByCaller(ctx context.Context, page refs.Page) *refs.Snapshot {
	draw := CallerOf(ctx).Draw
	if draw == nil {
		return nil
	}
	s.shown = nil
	return draw(page, s.options.Table, s.pool.Budget)
}

// isContainer reports whether a subtree is more than a control or a row, of which the compact form leaves out what the caller now asks for.
func isContainer(roots []*refs.Node) bool {
	if len(roots) != 1 {
		return false
	}
	n := roots[0]
	return !n.Row && !n.Inert && (!n.Control || slices.Contains(n.States, "scrollable"))
}

// viewAfterAction returns the page, or what has changed in it, once an action's effects have settled.
func (s *Session) viewAfterAction(ctx context.Context) (*refs.Snapshot, error) {
	reader := s.reader(ctx)
	if s.noViews {
		reader = reader.HeaderOnly()
	}
	page, err := reader.PageAfterAction(ctx)
	if err != nil {
		return nil, err
	}
	if s.noViews {
		header := s.options.Table.Render(page, s.pool.Budget)
		header.Truncated = true
		return header, nil
	}
	if view := s.drawnByCaller(ctx, page); view != nil {
		return view, nil
	}
	page.Compact = s.pool.Compact
	earlier := s.shown
	if caller := CallerOf(ctx); !s.pool.Diff || caller.WantsWhole || caller.Audience != s.shownTo {
		earlier = nil
	}
	return s.show(ctx, s.options.Table.Render(page, s.pool.Budget), earlier), nil
}

// show makes a view the one that the next diff builds on, and returns it as a diff unless earlier is nil.
func (s *Session) show(ctx context.Context, view, earlier *refs.Snapshot) *refs.Snapshot {
	caller := CallerOf(ctx)
	if s.shown, s.shownTo, caller.Shown = view, caller.Audience, WholeView; earlier != nil {
		s.shown = view.Since(earlier)
	}
	// Even one that is written whole may remember the page behind a modal, for the next.
	if s.shown != view {
		caller.Shown = DiffView
	}
	return s.shown
}

// Find returns the lines of the whole page that have a text and a role.
func (s *Session) Find(ctx context.Context, text, role string) (*refs.Snapshot, error) {
	return s.call(ctx, "find "+strconv.Quote(text), func(ctx context.Context, c *call) error {
		page, err := s.window.Reader().Page(ctx, "")
		if err != nil {
			return err
		}
		if note := unsearched(page.Roots, s.options.Table.Ref); note != "" {
			page.Notes = append(page.Notes, note)
		}
		if c.view = s.options.Table.Find(page, s.pool.Budget, s.passwords.Mask(text), role); len(c.view.Lines) == 0 {
			c.view.Notes = append(c.view.Notes, "nothing matches")
		}
		return nil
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
