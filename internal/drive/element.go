package drive

import (
	"errors"
	"fmt"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// An Element is what a ref stands for.
type Element struct {
	Doc    *Document
	Target inpage.Target
	ref    string
	// byWords says that a target has found it, and may find another in its place.
	byWords bool
}

// element looks a ref up, without asking the page.
func (all *documents) element(ref string) (*Element, error) {
	binding, known := all.opts.Table.Lookup(ref)
	d := all.byID(binding.Target.Document)
	switch {
	case !known || d == nil:
		return nil, fault.RefNotFound.Errorf("%s is not on the current page; take a new snapshot", line.Clip(ref, 20))
	case d.tab != all.state.Current():
		return nil, fault.RefNotFound.Errorf("%s belongs to tab %d; switch to that tab first", ref, d.tab.Index())
	}
	return &Element{Doc: d, Target: inpage.Target{ID: binding.Target.Node, Role: binding.Role, Name: binding.Name}, ref: ref}, nil
}

// Node returns the element as a tree knows it.
func (e *Element) Node() refs.Target { return refs.Target{Document: e.Doc.id, Node: e.Target.ID} }

func (e *Element) String() string {
	if e.Target.Name == "" {
		return fmt.Sprintf("%s (%s)", e.ref, e.Target.Role)
	}
	return fmt.Sprintf("%s (%s %s)", e.ref, e.Target.Role, e.Doc.all.opts.Notes.Quote(e.Target.Name))
}

// Explain words the script's refusal about the element. Any other error, and
// any error of a nil element, stays as it is.
func (e *Element) Explain(err error) error {
	var refusal *inpage.Refusal
	switch {
	case e == nil || fault.Of(err) != "":
		return err
	case errors.Is(err, provider.ErrDocumentGone):
		refusal = &inpage.Refusal{Kind: inpage.Gone, Reason: "its page has been replaced"}
	case !errors.As(err, &refusal):
		return err
	}
	refusal.Reason = line.Clip(line.Flatten(e.Doc.all.opts.Secrets.Mask(refusal.Reason)), 2*notes.QuoteLimit)
	switch refusal.Kind {
	case inpage.Gone:
		if now := refusal.Now; now != nil {
			return fault.RefNotFound.Errorf("%s: %w; it is now %s", e, refusal, e.renamed(now.Role, now.Name))
		}
		return fault.RefNotFound.Errorf("%s: %w; take a new snapshot", e, refusal)
	case inpage.Invalid, inpage.Lacking:
		return fault.InvalidArgument.Errorf("%s: %w", e, refusal)
	case inpage.Covered:
		return fault.NotActionable.Errorf("%s: %w; close that or deal with it first", e, refusal)
	case inpage.Blocked:
		return fault.NotActionable.Errorf("%s: %w; take a snapshot to see what the page needs", e, refusal)
	default:
		return fault.NotActionable.Errorf("%s: %w", e, refusal)
	}
}

// renamed returns the same node under the ref that a snapshot would now give it.
func (e *Element) renamed(role, name string) *Element {
	node := &refs.Node{Element: refs.Element{Role: role, Name: name}, Target: e.Node()}
	return &Element{Doc: e.Doc, Target: inpage.Target{ID: e.Target.ID, Role: role, Name: name}, ref: e.Doc.all.opts.Table.Ref(node)}
}

// asInvalid gives a code to a refusal that is about no element.
func asInvalid(err error) error {
	if errors.As(err, new(*inpage.Refusal)) && fault.Of(err) == "" {
		return fault.InvalidArgument.Errorf("%w", err)
	}
	return err
}
