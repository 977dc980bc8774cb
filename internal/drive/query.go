package drive

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/refs"
)

// A Match is an element that a path leads to.
type Match struct {
	inpage.Match
	Ref    string // empty from [Reader.LocateIn]
	Target refs.Target
}

// A Depth says what is wanted of each [Match].
type Depth int

// The depths.
const (
	WithRefs    Depth = iota
	withoutRefs       // for a reader that must not disturb the numbering
	WithDetails       // also refs; and a role that does not exist is an error
)

// Locate returns the first matches of a path in the page, and how many there
// are. A path that does not start with a CSS selector looks into frames too.
func (r Reader) Locate(ctx context.Context, path locator.Path, depth Depth) (matches []Match, count int, err error) {
	if _, err := json.Marshal(path); err != nil {
		return nil, 0, fault.InvalidArgument.Errorf("%w", errors.Unwrap(err))
	}
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		// Reading the page finds its frames, listeners and closed roots.
		roots, _, err := main.tree(ctx, 0)
		if err != nil {
			return err
		}
		matches, count, err = r.query(ctx, r.documentsFor(path, main, roots), slices.Clone(path), depth)
		return err
	})
	return matches, count, asInvalid(err)
}

// LocateIn is [Reader.Locate], without refs, in a page that has just been read.
func (r Reader) LocateIn(ctx context.Context, roots []*refs.Node, path locator.Path) (matches []Match, count int, err error) {
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		matches, count, err = r.query(ctx, r.documentsFor(path, main, roots), slices.Clone(path), withoutRefs)
		return err
	})
	return matches, count, err
}

// documentsFor returns those of a page in which a path is looked for.
func (r Reader) documentsFor(path locator.Path, main *Document, roots []*refs.Node) []*Document {
	documents := []*Document{main}
	walk(roots, func(n *refs.Node) {
		if path[0].Kind == locator.CSS || n.Target.Document == main.id {
			return
		}
		if d := r.documents.byID(n.Target.Document); d != nil && !slices.Contains(documents, d) {
			documents = append(documents, d)
		}
	})
	return documents
}

func (r Reader) query(ctx context.Context, documents []*Document, path locator.Path, depth Depth) (matches []Match, count int, err error) {
	// The first pick counts through all the documents, and leaves one.
	if at := slices.IndexFunc(path, func(s locator.Step) bool { return s.Kind == locator.Nth || s.Kind == locator.Last }); at >= 0 && len(documents) > 1 {
		if path[at].Kind == locator.Last {
			slices.Reverse(documents)
		}
		for len(documents) > 0 {
			_, here, _ := documents[0].Query(ctx, path[:at], false) // the next query has any error
			if path[at].Index < here || len(documents) == 1 {
				break
			}
			path[at].Index, documents = path[at].Index-here, documents[1:]
		}
		documents = documents[:1]
	}
	for i, d := range documents {
		found, total, err := d.Query(ctx, path, depth == WithDetails)
		if err != nil && (i == 0 || !isPassing(err)) {
			return nil, 0, err
		}
		for _, m := range found {
			matches = append(matches, r.match(d, m, depth))
		}
		count += total
	}
	return matches, count, nil
}

func (r Reader) match(d *Document, from inpage.Match, depth Depth) Match {
	m := Match{Match: from, Target: refs.Target{Document: d.id, Node: from.ID}}
	if depth != withoutRefs {
		m.Ref = r.opts.Table.Ref(&refs.Node{Element: refs.Element{Role: m.Role, Name: m.Name}, Target: m.Target, Volatile: m.Volatile})
	}
	mask := r.opts.Secrets.Mask
	m.Name, m.Text, m.Value = mask(m.Name), mask(m.Text), mask(m.Value)
	for name, value := range m.Attributes {
		m.Attributes[name] = mask(value)
	}
	return m
}

// Paths returns ways to the element of a ref, the plainest first. Each leads to it alone within its document.
func (r Reader) Paths(ctx context.Context, ref string) (paths []locator.Path, err error) {
	e, err := r.documents.element(ref)
	if err != nil {
		return nil, err
	}
	err = r.documents.withMain(ctx, 0, func(*Document) error {
		paths, err = e.Doc.Paths(ctx, e.Target)
		return err
	})
	return paths, err
}

// TargetOf returns the node of a ref.
func (r Reader) TargetOf(ref string) refs.Target {
	e, err := r.documents.element(ref)
	if err != nil {
		return refs.Target{}
	}
	return refs.Target{Document: e.Doc.id, Node: e.Target.ID}
}

// Stored returns an item of the page's localStorage, or nil.
func (r Reader) Stored(ctx context.Context, key string) (value *string, err error) {
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		if value, err = main.Stored(ctx, key); value != nil {
			*value = r.opts.Secrets.Mask(*value)
		}
		return err
	})
	return value, err
}

// A Likeness is [inpage.Likeness].
type Likeness = inpage.Likeness

// Likeness returns HTML that looks as the current tab does now.
func (r Reader) Likeness(ctx context.Context) (likeness Likeness, err error) {
	err = r.documents.withMain(ctx, 0, func(main *Document) error {
		likeness, err = main.Likeness(ctx)
		return err
	})
	return likeness, err
}

// Peek reads the current tab, and leaves the notes for the caller's own view.
func (r Reader) Peek(ctx context.Context) (refs.Page, error) {
	page, err := r.readPage(ctx, "", 0)
	page.Mask = r.opts.Secrets.Mask
	return page, err
}

// TellTimes is [inpage.Reader.TellTimes] in the current tab.
func (r Reader) TellTimes(ctx context.Context, texts []string) (times []bool, err error) {
	err = r.documents.withMain(ctx, 0, func(main *Document) (err error) {
		times, err = main.TellTimes(ctx, texts)
		return err
	})
	return times, err
}
