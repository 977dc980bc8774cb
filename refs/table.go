package refs

import (
	"strconv"

	"github.com/browser/browser/internal/lazy"
)

// tableLimit bounds the memory of a page that makes new controls for weeks.
const tableLimit = 100_000

var digits = lazy.Regexp(`[\p{Nd}\s():]+`)

// A Table gives out refs and remembers what each stands for. Refs count up
// from e1 and are never reused. The zero value is ready for use; a Table is not
// safe for concurrent use.
type Table struct {
	issued int
	shown  int // counts calls of Ref, to tell old bindings from fresh ones
	byRef  map[string]*binding
	// byNode is by document first, so that a view need not look at every ref to end those of a document.
	byNode map[int]map[int]*binding
}

// A Binding is what a ref stands for: one node with one role and name.
type Binding struct {
	Target     Target
	Role, Name string
}

type binding struct {
	Binding
	ref       string
	lastShown int
}

// Ref returns the ref of n. If n had one under another role or name, that ref
// ends and n gets a new one, unless n is volatile and only the digits of its name changed.
func (t *Table) Ref(n *Node) string {
	t.shown++
	if old := t.byNode[n.Target.Document][n.Target.Node]; old != nil {
		if old.Role == n.Role && (old.Name == n.Name || n.Volatile && digits().ReplaceAllString(old.Name, "") == digits().ReplaceAllString(n.Name, "")) {
			old.Name, old.lastShown = n.Name, t.shown
			return old.ref
		}
		delete(t.byRef, old.ref)
	}
	if t.byRef == nil {
		t.byRef, t.byNode = map[string]*binding{}, map[int]map[int]*binding{}
	}
	if t.byNode[n.Target.Document] == nil {
		t.byNode[n.Target.Document] = map[int]*binding{}
	}
	t.issued++
	b := &binding{Binding{n.Target, n.Role, n.Name}, "e" + strconv.Itoa(t.issued), t.shown}
	t.byRef[b.ref], t.byNode[n.Target.Document][n.Target.Node] = b, b
	return b.ref
}

// Lookup returns what ref stands for.
func (t *Table) Lookup(ref string) (Binding, bool) {
	b, ok := t.byRef[ref]
	if !ok {
		return Binding{}, false
	}
	return b.Binding, true
}

// Retain ends the refs of every document that alive rejects.
func (t *Table) Retain(alive func(document int) bool) {
	for document, bindings := range t.byNode {
		if alive(document) {
			continue
		}
		for _, b := range bindings {
			delete(t.byRef, b.ref)
		}
		delete(t.byNode, document)
	}
}

// trim ends the refs that were shown longest ago, if there are too many.
func (t *Table) trim() {
	if len(t.byRef) <= 2*tableLimit {
		return
	}
	for ref, b := range t.byRef {
		if b.lastShown < t.shown-tableLimit {
			delete(t.byRef, ref)
			delete(t.byNode[b.Target.Document], b.Target.Node)
		}
	}
}
