package refs

import (
	"maps"
	"regexp"
	"strconv"
)

// tableLimit bounds the memory of a page that makes new controls for weeks.
const tableLimit = 100_000

var digits = regexp.MustCompile(`[\p{Nd}\s():]+`)

// A Table gives out refs and remembers what each stands for. Refs count up
// from e1 and are never reused. The zero value is ready for use; a Table is not
// safe for concurrent use.
type Table struct {
	issued   int
	shown    int // counts calls of Ref, to tell old bindings from fresh ones
	byRef    map[string]*binding
	byTarget map[Target]*binding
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
	if old := t.byTarget[n.Target]; old != nil {
		if old.Role == n.Role && (old.Name == n.Name || n.Volatile && digits.ReplaceAllString(old.Name, "") == digits.ReplaceAllString(n.Name, "")) {
			old.Name, old.lastShown = n.Name, t.shown
			return old.ref
		}
		delete(t.byRef, old.ref)
	}
	if t.byRef == nil {
		t.byRef, t.byTarget = map[string]*binding{}, map[Target]*binding{}
	}
	t.issued++
	b := &binding{Binding{n.Target, n.Role, n.Name}, "e" + strconv.Itoa(t.issued), t.shown}
	t.byRef[b.ref], t.byTarget[n.Target] = b, b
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
	t.drop(func(b *binding) bool { return !alive(b.Target.Document) })
}

// trim ends the refs that were shown longest ago, if there are too many.
func (t *Table) trim() {
	if len(t.byRef) > 2*tableLimit {
		t.drop(func(b *binding) bool { return b.lastShown < t.shown-tableLimit })
	}
}

func (t *Table) drop(dead func(*binding) bool) {
	maps.DeleteFunc(t.byRef, func(_ string, b *binding) bool { return dead(b) })
	maps.DeleteFunc(t.byTarget, func(_ Target, b *binding) bool { return dead(b) })
}
