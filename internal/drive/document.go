package drive

import (
	"cmp"
	"context"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// listenerElementLimit is the size past which finding listeners takes longer than it is worth.
const listenerElementLimit = 100_000

// A Document is what one frame shows until it navigates. One goroutine uses it at a time.
type Document struct {
	inpage.Client

	all   *documents
	id    int
	tab   *tabs.Tab
	frame provider.FrameID

	// Where the frame is embedded, once a snapshot has seen that. Written under the lock of all.
	parent *Document
	host   int

	guarded   bool // by the latest action that armed it
	elements  int  // as last counted
	paced     int  // the ID of the last work that a step of an input has waited for
	heard     int  // the number of the last probe's report
	listeners inpage.Listeners
}

func (d *Document) isShown() bool { return d.tab.Shows(d.frame, d.id) }

// children returns the documents that nodes embed, with nil for one that cannot be read.
func (d *Document) children(ctx context.Context, nodes []int) ([]*Document, error) {
	if len(nodes) == 0 {
		return nil, nil
	}
	// A frame that is moved in the DOM gets a new ID, so none is remembered.
	frames, err := d.Frames(ctx, nodes)
	if err != nil {
		return nil, err
	}
	children := make([]*Document, len(nodes))
	parallel(frames, func(i int, frame provider.FrameID) {
		if frame == "" {
			return
		}
		if child, err := d.all.in(ctx, d.tab, frame); err == nil {
			d.all.mu.Lock()
			defer d.all.mu.Unlock()
			child.parent, child.host, children[i] = d, nodes[i], child
		}
	})
	return children, ctx.Err()
}

// child returns the document that a node embedded when it was last read, or nil.
func (d *Document) child(node int) *Document {
	for _, other := range d.all.embedded(d.tab) {
		if other.parent == d && other.host == node {
			return other
		}
	}
	return nil
}

// updateListeners tells the script which nodes the page listens on.
func (d *Document) updateListeners(ctx context.Context) (err error) {
	if d.elements == 0 {
		facts, err := d.Facts(ctx)
		if err != nil {
			return err
		}
		d.elements = facts.Elements
	}
	if d.elements <= listenerElementLimit {
		d.listeners, err = d.ShareListeners(ctx, d.listeners)
	}
	return err
}

// Focused returns the document that has the focus: this one, or one in it.
func (d *Document) Focused(ctx context.Context) (*Document, error) {
	node, err := d.FocusedFrame(ctx)
	if node == 0 {
		return d, err
	}
	children, err := d.children(ctx, []int{node})
	if err != nil || children[0] == nil {
		return d, cmp.Or(err, errNavigating)
	}
	return children[0].Focused(ctx)
}

// RequireKeyboard refuses a document to which the tab's keys would not go.
func (d *Document) RequireKeyboard(ctx context.Context) error {
	for ; d.parent != nil; d = d.parent {
		if node, err := d.parent.FocusedFrame(ctx); node != d.host {
			return cmp.Or[error](err, &inpage.Refusal{Kind: inpage.Refused, Reason: "its frame does not take the focus"})
		}
	}
	return nil
}

// FrameID returns the provider's name for the document's frame.
func (d *Document) FrameID(ctx context.Context) (provider.FrameID, error) {
	return frameID(ctx, d.tab, d.frame)
}
