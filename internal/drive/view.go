package drive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

// rootRounds is how deeply closed shadow roots may be nested.
const rootRounds = 8

// Page reads the current tab, or the subtree of ref if that is not empty, and
// takes the notes. While a dialog or a navigation keeps the page from
// answering, it has notes and no content. Just after an action, the waiting for
// that has been done.
func (w *Window) Page(ctx context.Context, ref string, afterAction bool) (refs.Page, error) {
	patience := settle.ActionLimit
	if afterAction {
		patience = requestPatience
	}
	page, err := w.readPage(ctx, ref, patience)
	if err != nil && !errors.Is(err, errDialog) && !errors.Is(err, errNavigating) {
		return page, err
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	w.Table.Retain(func(id int) bool { return w.documents[id] != nil })
	t := cmp.Or(w.current, &tab{url: blank})
	if err != nil || t.errorPage {
		page = refs.Page{URL: t.url, Status: t.status()}
	}
	if err != nil {
		page.Title = t.title
	}
	t.title, page.Mask = page.Title, w.Secrets.Mask

	if page.Status >= 400 {
		page.Notes = append(page.Notes, fmt.Sprintf("HTTP status %d", page.Status))
	} else if t.errorPage && t.request != nil {
		page.Notes = append(page.Notes, "the page did not load: "+t.request.Failure)
	}
	for i, other := range w.tabs {
		if other.announce && other == t {
			page.Notes = append(page.Notes, fmt.Sprintf("a new tab opened and is now the current one (tab %d)", i))
		} else if other.announce {
			w.Notes.Addf("a new tab opened (tab %d): %s", i, w.quote(other.url))
		}
		other.announce = false
	}
	page.Notes = append(page.Notes, w.Notes.Take()...)
	if len(w.dialogs) > 0 {
		page.Notes = append(page.Notes, w.dialogNote())
	} else if err != nil {
		page.Notes = append(page.Notes, "the tab is between pages and cannot be read; wait, or navigate elsewhere")
	}
	return page, nil
}

func (w *Window) readPage(ctx context.Context, ref string, patience time.Duration) (page refs.Page, err error) {
	if t := read(w, func() *tab { return w.current }); t != nil {
		if n := read(w, func() navigation { return t.navigating[mainFrame] }); n.started && time.Since(n.at) > w.NavigationTimeout {
			w.Notes.Addf("the navigation to %s was given up after %v", w.quote(n.url), w.NavigationTimeout)
			w.stopLoading(ctx, t)
		}
	}
	err = w.withMain(ctx, patience, func(main *document) error {
		from, node := main, 0
		if ref != "" {
			e, err := w.element(ref)
			if err != nil {
				return err
			}
			if _, err := callOn[bool](ctx, e, "check", nil); err != nil {
				return err
			}
			from, node = e.doc, e.Target.Node
		}
		roots, facts, err := from.tree(ctx, node)
		if err == nil && from != main {
			facts, err = call[inpage.Facts](ctx, main, "pageFacts", nil)
		}
		page = refs.Page{URL: facts.URL, Title: facts.Title, Status: facts.Status, Roots: roots}
		return err
	})
	return page, err
}

// tree reads a document, or the subtree of one node, with the frames in it.
func (d *document) tree(ctx context.Context, node int) ([]*refs.Node, inpage.Facts, error) {
	return d.treeWithin(ctx, node, new(atomic.Int64))
}

// treeWithin is tree as a part of a reading that has come across so many frames.
func (d *document) treeWithin(ctx context.Context, node int, frames *atomic.Int64) ([]*refs.Node, inpage.Facts, error) {
	tree, err := d.snapshot(ctx, node)
	if err != nil {
		return nil, tree.Facts, err
	}
	roots, hosts := tree.Nodes(d.id)
	if tree.Cut {
		d.w.Notes.Addf("the page is too large to read to its end, and was cut")
		if len(roots) > 0 {
			roots[len(roots)-1].Partial = true
		}
	}

	if over := min(len(hosts), int(frames.Add(int64(len(hosts))))-frameLimit); over > 0 {
		d.w.Notes.Addf("the page has more than %d frames; snapshot reads a further one by its ref", frameLimit)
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
	parallel(children, func(i int, child *document) {
		host := hosts[i]
		var facts inpage.Facts
		failure := errFrameFrozen
		if child != nil {
			host.Children, facts, failure = child.treeWithin(ctx, 0, frames)
		}
		switch {
		case failure != nil:
			host.States = append(host.States, "busy")
		case facts.Scrolls:
			host.Control, host.States = true, append(host.States, "scrollable")
		}
		// A frame's own modal and viewport count only as far as the frame does.
		walk(host.Children, func(n *refs.Node) { n.InView, n.Modal = n.InView && host.InView, n.Modal && host.InView })
	})
	return roots, tree.Facts, err
}

func (d *document) snapshot(ctx context.Context, node int) (tree inpage.Tree, err error) {
	if err := d.shareListeners(ctx); err != nil {
		return tree, err
	}
	for round, again := 0, true; again && round < rootRounds; round++ {
		if tree, err = call[inpage.Tree](ctx, d, "snapshot", inpage.Args{"id": node}); err != nil || !tree.Suspects {
			break
		}
		if again, err = d.shareClosedRoots(ctx); err != nil {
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

// WaitFor waits until the page shows one text and not another. An empty one is not looked for.
func (w *Window) WaitFor(ctx context.Context, text, gone string, limit time.Duration) error {
	// Lines break a sentence at each link, so spaces do not count.
	fold := func(text string) string {
		return strings.ToLower(strings.Join(strings.FieldsFunc(text, unicode.IsSpace), ""))
	}
	for deadline := time.Now().Add(limit); ; {
		began := time.Now()
		page, err := w.readPage(ctx, "", time.Until(deadline))
		if errors.Is(err, errDialog) {
			return nil
		} else if err != nil {
			return err
		}
		var parts []string
		walk(page.Roots, func(n *refs.Node) { parts = append(parts, n.Name, n.Value) })
		shown := fold(w.Secrets.Mask(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")))
		missing, lingers := !strings.Contains(shown, fold(text)), gone != "" && strings.Contains(shown, fold(gone))
		switch {
		case !missing && !lingers:
			return nil
		case time.Now().After(deadline) && missing:
			return fault.ActionTimeout.Errorf("%s did not appear in %v; take a snapshot to see the page", w.quote(text), limit)
		case time.Now().After(deadline):
			return fault.ActionTimeout.Errorf("%s is still there after %v; take a snapshot to see the page", w.quote(gone), limit)
		}
		// A large page must get time of its own between two looks.
		if err := pause(ctx, max(idleProbe, time.Since(began))); err != nil {
			return err
		}
	}
}
