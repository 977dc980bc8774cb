package drive

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/refs"
)

// An absence is the error of a target that has no match as yet. Its words cost refs, so only the last look's are written.
type absence struct{ word func() error }

func (a absence) Error() string { return a.word().Error() }

// worded returns an absence as the error that callers get, and any other as it is.
func worded(err error) error {
	if absent := new(absence); errors.As(err, absent) {
		return absent.word()
	}
	return err
}

// look reads the current tab as targets see it: with its rows, and with what is inert.
func (all *documents) look(ctx context.Context) (page *target.Page, err error) {
	err = all.withMain(ctx, 0, func(main *Document) error {
		roots, facts, err := main.treeWithin(ctx, 0, inpage.Extras{Layout: true}, new(atomic.Int64))
		page = target.In(refs.Page{URL: facts.URL, Roots: roots, Mask: all.opts.Secrets.Mask}, all.opts.Table)
		return err
	})
	return page, err
}

// Peek is what a recorder sees of the current tab. It leaves the notes for the caller's own view.
func (r Reader) Peek(ctx context.Context) (*target.Page, error) { return r.documents.look(ctx) }

// parse reads a target, with any password in it as a view would have that.
func (all *documents) parse(source string) (target.Target, error) {
	if t, err := target.Parse(source); err != nil || t.Ref() != "" {
		return t, err
	}
	return target.Parse(all.opts.Passwords.Mask(source))
}

// vet finds what is wrong with a target without asking the page.
func (all *documents) vet(source string) error {
	t, err := all.parse(source)
	for _, ref := range t.Refs() {
		if _, err := all.element(ref); err != nil {
			return err
		}
	}
	return err
}

// matches takes one look for the elements of a target. It finds at least one, or fails.
func (all *documents) matches(ctx context.Context, t target.Target) (*target.Page, []*refs.Node, error) {
	for _, ref := range t.Refs() {
		e, err := all.element(ref)
		if err != nil {
			return nil, nil, err
		}
		if err := e.Doc.Check(ctx, e.Target); err != nil {
			return nil, nil, e.Explain(err)
		}
	}
	page, err := all.look(ctx)
	if err != nil {
		return nil, nil, err
	}
	found := page.Find(t)
	if len(found) == 0 {
		return nil, nil, absence{func() error { return page.Absence(t) }}
	}
	return page, found, nil
}

// find takes one look for the element of a target. A mere ref needs none.
func (all *documents) find(ctx context.Context, source string) (*Element, error) {
	t, err := all.parse(source)
	if err != nil {
		return nil, err
	}
	if t.Ref() != "" || t.Confirms(all.opts.Table, all.opts.Secrets.Mask) {
		return all.element(t.Refs()[0])
	}
	page, found, err := all.matches(ctx, t)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		return nil, page.Ambiguity(t, found)
	}
	e, err := all.element(page.Ref(found[0]))
	if err != nil {
		return nil, errNavigating // its document has gone since
	}
	e.byWords = true
	return e, nil
}

// Resolve returns the ref of a target's element, for which it waits as an action does. That of "" is "".
func (r Reader) Resolve(ctx context.Context, source string) (ref string, err error) {
	if source == "" {
		return "", nil
	}
	err = retry(ctx, r.opts.ActionTimeout, false, func(int) error {
		e, err := r.documents.find(ctx, source)
		if err == nil {
			ref = e.ref
		}
		return err
	})
	return ref, worded(err)
}

// WaitForTarget returns the action that waits until a target has a match, or several.
func WaitForTarget(source string, limit time.Duration) *Action {
	return waiting(func(ctx context.Context, r *Run) error {
		t, err := r.w.documents.parse(source)
		if err != nil {
			return err
		}
		return worded(retry(ctx, limit, false, func(int) error {
			_, _, err := r.w.documents.matches(ctx, t)
			return err
		}))
	})
}
