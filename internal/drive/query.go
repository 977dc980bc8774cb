package drive

import (
	"context"
	"errors"
	"math"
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
	// Control is that of [inpage.Match], with its ref.
	Control *Match
}

// A Depth says what is wanted of each [Match].
type Depth int

// The depths.
const (
	WithRefs    Depth = iota
	withoutRefs       // for a reader that must not disturb the numbering
	WithDetails       // also refs; and a role that does not exist is an error
)

// All is the most matches that [Reader.Locate] can be asked for.
const All = math.MaxInt

// Locate returns the first so many matches of a path in the page, and how
// many there are. It looks into frames too, but for a first step that is a CSS selector.
func (r Reader) Locate(ctx context.Context, path locator.Path, depth Depth, most int) (matches []Match, count int, err error) {
	if err := path.Check(); err != nil {
		return nil, 0, fault.InvalidArgument.Errorf("%w", err)
	}
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		// Reading the page finds its frames, listeners and closed roots.
		roots, _, err := main.tree(ctx, 0)
		if err != nil {
			return err
		}
		matches, count, err = r.query(ctx, r.documentsFor(path, main, roots), path, depth, most)
		return err
	})
	return matches, count, asInvalid(err)
}

// LocateIn is [Reader.Locate] of one match without its ref, in a page that has just been read.
func (r Reader) LocateIn(ctx context.Context, roots []*refs.Node, path locator.Path) (matches []Match, count int, err error) {
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		matches, count, err = r.query(ctx, r.documentsFor(path, main, roots), path, withoutRefs, 1)
		return err
	})
	return matches, count, err
}

// documentsFor returns those of a page in which a path is looked for.
func (r Reader) documentsFor(path locator.Path, main *Document, roots []*refs.Node) []*Document {
	documents := []*Document{main}
	walk(roots, func(n *refs.Node) {
		if path[0].Kind == locator.CSS && len(path) == 1 || n.Target.Document == main.id {
			return
		}
		if d := r.documents.byID(n.Target.Document); d != nil && !slices.Contains(documents, d) {
			documents = append(documents, d)
		}
	})
	return documents
}

// An offered is an element by its number among those that its document has offered.
type offered struct {
	doc    *Document
	number int
}

// follow returns the elements that a path leads to in some documents, and the place among them of a node, or -1.
func follow(ctx context.Context, documents []*Document, path locator.Path, strict bool, subject refs.Target) (found []offered, at int, err error) {
	page := locator.Page[offered]{Offers: map[*locator.Step][]locator.Offer[offered]{}, Parents: map[offered]offered{}, Hosts: map[offered]offered{}}
	searches, wanted, behindModal := path.Searches(), offered{}, map[*Document]bool{}
	for i, d := range documents {
		children := slices.DeleteFunc(slices.Clone(documents), func(other *Document) bool { return other.parent != d })
		var hosts []int
		for _, child := range children {
			hosts = append(hosts, child.host)
		}
		own, err := d.Offers(ctx, searches, strict, subject.Node, hosts)
		if err != nil && (i == 0 || !isPassing(err)) {
			return nil, -1, err
		}
		for j, offers := range own.Offers {
			if search := searches[j]; i == 0 || search.Nested || search.Kind != locator.CSS {
				page.Offers[search.Step] = append(page.Offers[search.Step], d.own(offers, behindModal[d] && search.Kind == locator.Role)...)
			}
		}
		for number, parent := range own.Parents {
			page.Parents[offered{d, number}] = offered{d, parent}
		}
		for j, host := range own.Hosts {
			page.Hosts[offered{children[j], -1}], behindModal[children[j]] = offered{d, host.Nearest}, host.Behind || behindModal[d]
		}
		if d.id == subject.Document {
			wanted = offered{d, own.Subject}
		}
	}
	found = page.Follow(path)
	return found, slices.Index(found, wanted), nil
}

// own returns a document's offers as those of a page.
func (d *Document) own(offers []locator.Offer[int], inReserve bool) (all []locator.Offer[offered]) {
	for _, from := range offers {
		o := locator.Offer[offered]{Element: offered{d, from.Element}, Name: from.Name, Aliases: from.Aliases, Contents: from.Contents, Standing: from.Standing}
		if inReserve {
			o.Standing = locator.Reserve
		}
		for _, scope := range from.Scopes {
			o.Scopes = append(o.Scopes, offered{d, scope})
		}
		all = append(all, o)
	}
	return all
}

// redrawsLimit is how often a search starts again because the page has replaced a match between two calls.
const redrawsLimit = 20

func (r Reader) query(ctx context.Context, documents []*Document, path locator.Path, depth Depth, most int) (matches []Match, count int, err error) {
	for range redrawsLimit {
		var refusal *inpage.Refusal
		if matches, count, err = r.queryOnce(ctx, documents, path, depth, most); !errors.As(err, &refusal) || !refusal.MayPass() {
			break
		}
	}
	return matches, count, err
}

func (r Reader) queryOnce(ctx context.Context, documents []*Document, path locator.Path, depth Depth, most int) (matches []Match, count int, err error) {
	found, _, err := follow(ctx, documents, path, depth == WithDetails, refs.Target{})
	numbers := map[*Document][]int{}
	for _, o := range found[:min(len(found), most)] {
		numbers[o.doc] = append(numbers[o.doc], o.number)
	}
	for _, d := range documents {
		if numbers[d] == nil {
			continue
		}
		described, err := d.Describe(ctx, numbers[d], depth == WithDetails)
		if err != nil {
			return nil, 0, err
		}
		for _, m := range described {
			matches = append(matches, r.match(d, m, depth))
		}
	}
	return matches, len(found), err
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
	for i, value := range m.Values {
		m.Values[i] = mask(value)
	}
	if from.Control != nil {
		control := r.match(d, *from.Control, depth)
		m.Control = &control
	}
	return m
}

// PathTo returns the plainest path that leads to the element of a ref and to no other, in a page that has just been read.
// It calls a row by the first of some names that it can, and counts only if it must. It is nil if fits accepts none.
func (r Reader) PathTo(ctx context.Context, roots []*refs.Node, ref string, rowNames []string, fits func(locator.Path) bool) (best locator.Path, err error) {
	e, err := r.documents.element(ref)
	if err != nil {
		return nil, err
	}
	err = r.documents.withMain(ctx, 0, func(main *Document) error {
		id, paths, err := e.Doc.Paths(ctx, e.Target, rowNames)
		for _, path := range paths {
			if !fits(path) {
				continue
			}
			switch found, at, _ := follow(ctx, r.documentsFor(path, main, roots), path, false, refs.Target{Document: e.Doc.id, Node: id}); {
			case at >= 0 && len(found) == 1:
				best = path
				return nil
			case at >= 0 && len(path) == 1 && best == nil:
				best = path.Then(locator.Step{Kind: locator.Nth, Index: at})
			}
		}
		return err
	})
	return best, err
}

// TargetOf returns the node of a ref.
func (r Reader) TargetOf(ref string) refs.Target {
	e, err := r.documents.element(ref)
	if err != nil {
		return refs.Target{}
	}
	return e.Node()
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

// TellTimes is [inpage.Reader.TellTimes] in the current tab.
func (r Reader) TellTimes(ctx context.Context, texts []string) (times []bool, err error) {
	err = r.documents.withMain(ctx, 0, func(main *Document) (err error) {
		times, err = main.TellTimes(ctx, texts)
		return err
	})
	return times, err
}
