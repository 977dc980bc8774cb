package drive

import (
	"context"
	"slices"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/refs"
)

// A Match is an element that a query found.
type Match struct {
	Ref, Role, Name string
	Text, Value     string
	States          []string
	Visible         bool
}

// Query returns the first matches of a query in the page, and how many there
// are. Any but a CSS selector looks into frames too.
func (r Reader) Query(ctx context.Context, query inpage.Query) (matches []Match, count int, err error) {
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		matches, count = nil, 0
		// Reading the page finds its frames, listeners and closed roots.
		roots, _, err := main.tree(ctx, 0)
		if err != nil {
			return err
		}
		documents := []*Document{main}
		walk(roots, func(n *refs.Node) {
			if query.CSS != "" || n.Target.Document == main.id {
				return
			}
			if d := r.documents.byID(n.Target.Document); d != nil && !slices.Contains(documents, d) {
				documents = append(documents, d)
			}
		})
		for _, d := range documents {
			found, total, err := d.Query(ctx, query)
			if err != nil && (d == main || !isPassing(err)) {
				return err
			}
			for _, m := range found {
				matches = append(matches, r.match(d, m))
			}
			count += total
		}
		return nil
	})
	return matches, count, asInvalid(err)
}

func (r Reader) match(d *Document, m inpage.Match) Match {
	ref := r.opts.Table.Ref(&refs.Node{
		Element: refs.Element{Role: m.Role, Name: m.Name}, Target: refs.Target{Document: d.id, Node: m.ID}, Volatile: m.Volatile,
	})
	mask := r.opts.Secrets.Mask
	return Match{Ref: ref, Role: m.Role, Name: mask(m.Name), Text: mask(m.Text), Value: mask(m.Value), States: m.States, Visible: m.Visible}
}
