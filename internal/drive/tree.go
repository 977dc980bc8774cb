package drive

import (
	"context"
	"sync/atomic"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/refs"
)

// rootRounds is how deeply closed shadow roots may be nested.
const rootRounds = 8

// tree reads a document, or the subtree of one node, with the frames in it.
func (d *Document) tree(ctx context.Context, node int) ([]*refs.Node, inpage.Facts, error) {
	return d.treeWithin(ctx, node, inpage.Extras{Looks: d.all.opts.Diff, Layout: d.all.opts.Diff}, new(atomic.Int64))
}

// treeWithin is tree as a part of a reading that has come across so many frames.
func (d *Document) treeWithin(ctx context.Context, node int, with inpage.Extras, frames *atomic.Int64) ([]*refs.Node, inpage.Facts, error) {
	tree, err := d.ownTree(ctx, node, with)
	if err != nil {
		return nil, tree.Facts, err
	}
	roots, hosts := tree.Nodes(d.id)
	if tree.Cut {
		d.all.opts.Notes.Addf("the page is too large to read to its end, and was cut")
		if len(roots) > 0 {
			roots[len(roots)-1].Partial = true
		}
	}

	if over := min(len(hosts), int(frames.Add(int64(len(hosts))))-frameLimit); over > 0 {
		d.all.opts.Notes.Addf("the page has more than %d frames; snapshot reads a further one by its ref", frameLimit)
		for _, host := range hosts[len(hosts)-over:] {
			host.Partial = true
		}
		hosts = hosts[:len(hosts)-over]
	}
	ids := make([]int, len(hosts))
	for i, host := range hosts {
		ids[i] = host.Target.Node
	}
	children, err := d.children(ctx, ids)
	parallel(children, func(i int, child *Document) {
		host := hosts[i]
		var facts inpage.Facts
		failure := errFrameFrozen
		if child != nil {
			host.Children, facts, failure = child.treeWithin(ctx, 0, with, frames)
		}
		switch {
		case failure != nil:
			host.States = append(host.States, "busy")
		case facts.Scrolls:
			host.Control, host.States = true, append(host.States, "scrollable")
		}
		// A frame's own modal and viewport count only as far as the frame does.
		walk(host.Children, func(n *refs.Node) {
			n.InView, n.Modal, n.Inert = n.InView && host.InView, n.Modal && host.InView, n.Inert || host.Inert
		})
	})
	return roots, tree.Facts, err
}

// ownTree reads the document again for as long as closed shadow roots turn up in it.
func (d *Document) ownTree(ctx context.Context, node int, with inpage.Extras) (tree inpage.Tree, err error) {
	if err := d.updateListeners(ctx); err != nil {
		return tree, err
	}
	for round, again := 0, true; again && round < rootRounds; round++ {
		if tree, err = d.Snapshot(ctx, node, with); err != nil || !tree.Suspects {
			break
		}
		if again, err = d.ShareClosedRoots(ctx); err != nil {
			break
		}
	}
	d.elements = tree.Elements
	return tree, err
}

func walk(nodes []*refs.Node, visit func(*refs.Node)) {
	for _, n := range nodes {
		visit(n)
		walk(n.Children, visit)
	}
}
