package drive

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

const (
	// Past these sizes, finding listeners takes longer than it is worth.
	listenerElementLimit = 100_000
	listenerNodeLimit    = 10_000
	// hubTypes is the number of event types from which a node is a framework's
	// root, which listens for everything on behalf of others.
	hubTypes = 25
	// frameLimit is how many frames one snapshot reads, and how many more an action watches.
	frameLimit = 100
)

// A document is what one frame shows until it navigates.
type document struct {
	w      *Window
	id     int
	tab    *tab
	frame  provider.FrameID
	script provider.Script

	// Where the frame is embedded, once a snapshot has seen that.
	parent *document
	host   int

	elements  int
	report    int                          // the last probe's
	listeners map[provider.NodeID][]string // as the script knows them
}

// document returns the document that a frame shows now.
func (w *Window) document(ctx context.Context, t *tab, frame provider.FrameID) (*document, error) {
	var script provider.Script
	err := w.ask(ctx, t, frame, func(ctx context.Context) error {
		id, err := frameID(ctx, t, frame)
		if err == nil {
			script, err = t.page.Script(ctx, id)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range w.documents {
		if d.tab == t && d.frame == frame && d.script == script {
			return d, nil
		}
	}
	w.leaveDocument(t, frame, false)
	w.lastDocument++
	d := &document{w: w, id: w.lastDocument, tab: t, frame: frame, script: script}
	w.documents[d.id] = d
	return d, nil
}

// leaveDocument forgets the document of a frame, or all of a tab. The lock is held.
func (w *Window) leaveDocument(t *tab, frame provider.FrameID, all bool) {
	maps.DeleteFunc(w.documents, func(_ int, d *document) bool { return d.tab == t && (all || d.frame == frame) })
}

// childFrames lists the frames of a tab, other than its own, that an action watches.
// It forgets those that are gone.
func (w *Window) childFrames(ctx context.Context, t *tab) ([]provider.FrameID, error) {
	var frames []provider.FrameID
	if err := w.send(ctx, t, func(ctx context.Context) (err error) {
		frames, err = t.page.Frames(ctx)
		return err
	}); err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.documents, func(_ int, d *document) bool {
		return d.tab == t && d.frame != mainFrame && !slices.Contains(frames, d.frame)
	})
	shown, room := map[provider.FrameID]bool{}, frameLimit
	for _, d := range w.documents {
		shown[d.frame] = shown[d.frame] || d.tab == t && d.parent != nil
	}
	return slices.DeleteFunc(frames[1:], func(frame provider.FrameID) bool {
		if shown[frame] {
			return false
		}
		room--
		return room < 0
	}), nil
}

// call calls a method of the script in a document.
func call[T any](ctx context.Context, d *document, method string, args inpage.Args, nodes ...provider.NodeID) (result T, err error) {
	err = d.w.ask(ctx, d.tab, d.frame, func(ctx context.Context) (err error) {
		result, err = inpage.Call[T](ctx, d.script, method, args, nodes...)
		return err
	})
	return result, err
}

// run calls a method whose result is of no interest.
func (d *document) run(ctx context.Context, method string, args inpage.Args, nodes ...provider.NodeID) error {
	_, err := call[any](ctx, d, method, args, nodes...)
	return err
}

func (d *document) inspect(ctx context.Context, method string, arg any) (elements []provider.Element, err error) {
	encoded, err := json.Marshal(arg)
	if err != nil {
		return nil, err
	}
	err = d.w.ask(ctx, d.tab, d.frame, func(ctx context.Context) (err error) {
		elements, err = d.script.Inspect(ctx, method, string(encoded))
		return err
	})
	return elements, err
}

// children returns the documents that nodes embed, with nil for one that cannot be read.
func (d *document) children(ctx context.Context, nodes []int) ([]*document, error) {
	if len(nodes) == 0 {
		return nil, nil
	}
	// A frame that is moved in the DOM gets a new ID, so none is remembered.
	elements, err := d.inspect(ctx, "elements", nodes)
	if err != nil {
		return nil, err
	}
	documents := make([]*document, len(nodes))
	parallel(elements, func(i int, element provider.Element) {
		if element.Frame == "" {
			return
		}
		if child, err := d.w.document(ctx, d.tab, element.Frame); err == nil {
			child.parent, child.host = d, nodes[i]
			documents[i] = child
		}
	})
	return documents, ctx.Err()
}

// child returns the document that a node embedded when it was last read, or nil.
func (d *document) child(node int) *document {
	d.w.mu.Lock()
	defer d.w.mu.Unlock()
	for _, other := range d.w.documents {
		if other.parent == d && other.host == node {
			return other
		}
	}
	return nil
}

// listenerKinds are the script's names for the events that matter to it.
var listenerKinds = map[string]string{
	"click": "click", "dblclick": "click", "mousedown": "click", "mouseup": "click", "pointerdown": "click", "pointerup": "click",
	"transitionend": "end", "webkitTransitionEnd": "end", "wheel": "wheel", "keyup": "keyup",
}

// shareListeners tells the script which nodes the page listens on.
func (d *document) shareListeners(ctx context.Context) error {
	if d.elements == 0 {
		facts, err := call[inpage.Facts](ctx, d, "pageFacts", nil)
		if err != nil {
			return err
		}
		d.elements = facts.Elements
	}
	if d.elements > listenerElementLimit {
		return nil
	}
	var types map[provider.NodeID][]string
	if err := d.w.ask(ctx, d.tab, d.frame, func(ctx context.Context) (err error) {
		types, err = d.script.Listeners(ctx)
		return err
	}); err != nil {
		return err
	}

	kinds, fresh := map[provider.NodeID][]string{}, []provider.NodeID{}
	for _, node := range slices.Sorted(maps.Keys(types)) {
		found := kindsOf(types[node])
		if len(found) == 0 || d.listeners[node] == nil && len(fresh) == listenerNodeLimit {
			continue
		}
		if kinds[node] = found; d.listeners[node] == nil {
			fresh = append(fresh, node)
		}
	}
	if maps.EqualFunc(kinds, d.listeners, slices.Equal) {
		return nil
	}
	err := d.run(ctx, "setListeners", inpage.Args{"kinds": kinds, "fresh": fresh}, fresh...)
	if err == nil {
		d.listeners = kinds
	}
	return err
}

func kindsOf(types []string) (kinds []string) {
	slices.Sort(types)
	if types = slices.Compact(types); len(types) >= hubTypes {
		return nil
	}
	for _, name := range types {
		if kind := listenerKinds[name]; kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// shareClosedRoots gives the script the closed shadow roots of the elements
// that it suspects, and reports whether there were any.
func (d *document) shareClosedRoots(ctx context.Context) (bool, error) {
	elements, err := d.inspect(ctx, "suspects", nil)
	var roots []provider.NodeID
	for _, element := range elements {
		if element.ClosedRoot != "" {
			roots = append(roots, element.ClosedRoot)
		}
	}
	if len(roots) == 0 {
		return false, err
	}
	return true, d.run(ctx, "adoptRoots", nil, roots...)
}
