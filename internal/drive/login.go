package drive

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// A Login is what keeps a user logged in.
type Login struct {
	*provider.State
	Databases Databases
}

// Databases are the IndexedDB part of a [Login].
type Databases struct {
	// ByOrigin has each database in the form of Playwright's storage state.
	ByOrigin map[string][]json.RawMessage
	// Omitted says in words what the login lacks.
	Omitted []string
}

func (l *Login) omit(o inpage.Omission) {
	if o.Kept {
		o.What = "the latest changes to " + o.What
	}
	if o.Why != "" {
		o.What += " (" + o.Why + ")"
	}
	l.Databases.Omitted = append(l.Databases.Omitted, o.What)
}

// Login returns the window's.
func (w *Window) Login(ctx context.Context) (*Login, error) {
	bounded, cancel := context.WithTimeout(ctx, w.opts.NavigationTimeout)
	defer cancel()
	state, err := w.context.State(bounded)
	if err != nil {
		return nil, err
	}
	// An empty jar must not pass for the user's login.
	if w.Lost(bounded) {
		return nil, provider.ErrStateLost
	}
	login := &Login{state, Databases{ByOrigin: map[string][]json.RawMessage{}}}
	// Firefox partitions such a cookie by itself, and no browser takes one back.
	state.Cookies = slices.DeleteFunc(state.Cookies, func(c provider.Cookie) bool {
		insecure := c.PartitionKey != "" && !c.Secure
		if insecure {
			login.omit(inpage.Omission{What: fmt.Sprintf("the cookie %s of %s under %s", c.Name, c.Domain, c.PartitionKey), Why: "it is not secure"})
		}
		return insecure
	})
	for _, c := range w.unrestored {
		if !slices.ContainsFunc(state.Cookies, func(now provider.Cookie) bool { return isNested(now) && now.Name == c.Name && now.Domain == c.Domain }) {
			state.Cookies = append(state.Cookies, c)
		}
	}
	w.saveStorage(ctx, login)
	for i, what := range login.Databases.Omitted {
		login.Databases.Omitted[i] = w.opts.Secrets.Excerpt(what, notes.QuoteLimit)
		w.opts.Log.Warn("login state incomplete", "without", login.Databases.Omitted[i])
	}
	return login, ctx.Err()
}

// FinalLogin is [Window.Login] for a window that is about to close. It closes
// the tabs first, since one that is frozen or has a dialog can hold the reading up.
func (w *Window) FinalLogin(ctx context.Context) (*Login, error) {
	if !w.opts.Borrowed {
		parallel(w.state.All(), func(_ int, t *tabs.Tab) { w.strip.close(ctx, t) })
	}
	return w.Login(ctx)
}

// restorable returns the state to give to the provider, and tells of the cookies that will not be as they were. It may be nil.
func (w *Window) restorable(state *provider.State) *provider.State {
	if state == nil {
		return nil
	}
	given := &provider.State{LocalStorage: state.LocalStorage}
	for _, c := range state.Cookies {
		tell := func(format string, args ...any) {
			w.opts.Notes.Addf("the cookie %s of the login state was %s", w.opts.Notes.Quote(c.Name), fmt.Sprintf(format, args...))
		}
		isRival := func(own provider.Cookie) bool {
			return own.Name == c.Name && own.Domain == c.Domain && (own.PartitionKey == "" || own.FirstParty)
		}
		switch {
		case c.SameSite == "None" && !c.Secure: // the browser leaves it out without an error
			tell("not restored: with sameSite None it must be secure")
		case !isNested(c) || !w.opts.lacks(provider.NestedCookies):
		case slices.ContainsFunc(state.Cookies, isRival):
			tell("not restored: the %s provider cannot %v", w.opts.Provider, provider.NestedCookies)
			w.unrestored = append(w.unrestored, c)
			continue
		default: // it may be the site's own after all, in a file that does not tell the two apart
			tell("restored as one of its site's own pages: the %s provider cannot %v", w.opts.Provider, provider.NestedCookies)
		}
		given.Cookies = append(given.Cookies, c)
	}
	return given
}

// isNested reports whether a cookie is that of a site's frame in its own page, below another site's frame.
func isNested(c provider.Cookie) bool {
	return c.PartitionKey != "" && !c.FirstParty && address.DomainOf(c.PartitionKey) == address.Domain(c.Domain)
}
