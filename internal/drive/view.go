package drive

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

// A Reader reads the pages of a [Window]: as snapshots, Markdown, measurements and pictures.
type Reader struct {
	opts      *Options
	state     *tabs.State
	strip     *strip
	calls     *supervisor
	documents *documents
	layout    bool
	// headerOnly leaves a page's tree unread.
	headerOnly bool
	hand       *hand
}

// WithLayout returns a reader whose pages tell rows and what is inert, as they do for diffs.
func (r Reader) WithLayout() Reader {
	r.layout = true
	return r
}

// HeaderOnly returns a reader whose pages have no content.
func (r Reader) HeaderOnly() Reader {
	r.headerOnly = true
	return r
}

// Page reads the current tab, or the subtree of ref if that is not empty, and
// takes the notes. While a dialog or a navigation keeps the page from
// answering, it has notes and no content.
func (r Reader) Page(ctx context.Context, ref string) (refs.Page, error) {
	ref, err := r.Resolve(ctx, ref)
	if err != nil && !errors.Is(err, errDialog) {
		return refs.Page{}, err
	}
	return r.pageWithin(ctx, ref, settle.ActionLimit)
}

// PageAfterAction is [Reader.Page] when the waiting for a navigation has been done.
func (r Reader) PageAfterAction(ctx context.Context) (refs.Page, error) {
	return r.pageWithin(ctx, "", settle.UnsurePatience)
}

func (r Reader) pageWithin(ctx context.Context, ref string, patience time.Duration) (refs.Page, error) {
	page, err := r.readPage(ctx, ref, patience)
	unread := errors.Is(err, errDialog) || errors.Is(err, errNavigating)
	if err != nil && !unread {
		return page, err
	}
	r.opts.Table.Retain(func(id int) bool { return r.documents.byID(id) != nil })

	facts, current := tabs.Facts{URL: tabs.Blank}, r.state.Current()
	if current != nil {
		facts = current.Facts()
	}
	if unread || facts.ErrorPage {
		page = refs.Page{URL: facts.URL, Status: facts.Status}
	}
	if unread {
		page.Title = facts.Title
	} else if current != nil {
		current.SetTitle(page.Title)
	}
	page.Mask = r.opts.Secrets.Mask

	if page.Status >= 400 {
		page.Notes = append(page.Notes, fmt.Sprintf("HTTP status %d", page.Status))
	} else if facts.ErrorPage && facts.Failure != "" {
		page.Notes = append(page.Notes, "the page did not load: "+string(facts.Failure))
	}
	newTab := slices.ContainsFunc(r.state.All(), func(t *tabs.Tab) bool { return t.Facts().Unannounced })
	page.Notes = append(page.Notes, r.announceTabs(current)...)
	notes, effects := r.opts.Notes.TakeAll()
	page.Notes, page.Effects = slices.Concat(page.Notes, notes, r.hand.notes()), effects
	page.Effects.NewTab = newTab
	if dialog, open := r.state.Dialog(); open {
		page.Effects.OpenDialog = r.opts.Notes.Dialog(dialog.Type, dialog.Message)
		page.Notes = append(page.Notes, dialogNote(dialog, r.opts.Notes))
	} else if unread {
		page.Notes = append(page.Notes, "the tab is between pages and cannot be read; wait, or navigate elsewhere")
	}
	return page, nil
}

// announceTabs notes the tabs that pages have opened. It returns the note on the current one, which no flood may push out.
func (r Reader) announceTabs(current *tabs.Tab) (urgent []string) {
	for i, t := range r.state.All() {
		facts := t.Facts()
		switch {
		case !facts.Unannounced:
			continue
		case t == current:
			urgent = append(urgent, fmt.Sprintf("a new tab opened and is now the current one (tab %d)", i))
		default:
			r.opts.Notes.Addf("a new tab opened (tab %d): %s", i, r.opts.Notes.Quote(facts.URL))
		}
		t.SetAnnounced()
	}
	return urgent
}

func (r Reader) readPage(ctx context.Context, ref string, patience time.Duration) (page refs.Page, err error) {
	if t := r.state.Current(); t != nil {
		if n := t.Facts().Navigation; n.Started && time.Since(n.At) > r.opts.NavigationTimeout {
			r.opts.Notes.Addf("the navigation to %s was given up after %v", r.opts.Notes.Quote(n.URL), r.opts.NavigationTimeout)
			r.strip.stopLoading(ctx, t)
		}
	}
	err = r.documents.withMain(ctx, patience, func(main *Document) error {
		if r.headerOnly {
			facts, err := main.Disarm(ctx)
			page = refs.Page{URL: facts.URL, Title: facts.Title, Status: facts.Status}
			return err
		}
		from, node := main, 0
		if ref != "" {
			e, err := r.documents.element(ref)
			if err != nil {
				return err
			}
			if err := e.Doc.Check(ctx, e.Target); err != nil {
				return e.Explain(err)
			}
			from, node = e.Doc, e.Target.ID
		}
		roots, facts, err := from.treeWithin(ctx, node, inpage.Extras{Looks: r.opts.Diff, Layout: r.opts.Diff || r.layout}, new(atomic.Int64))
		if err == nil && from != main {
			facts, err = main.Facts(ctx)
		}
		page = refs.Page{URL: facts.URL, Title: facts.Title, Status: facts.Status, Roots: roots}
		return err
	})
	return page, err
}
