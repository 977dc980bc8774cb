package drive

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/wtf8"
	"github.com/browser/browser/provider"
)

// An originSet holds the origins that may have databases. It is safe for concurrent use.
type originSet struct{ origins sync.Map }

func (s *originSet) add(url string) {
	if origin := address.Origin(url); origin != "" {
		s.origins.Store(origin, true)
	}
}

func (s *originSet) sorted() (origins []string) {
	for origin := range s.origins.Range {
		origins = append(origins, origin.(string))
	}
	slices.Sort(origins)
	return origins
}

// restoreStorage gives a new context its databases, and the local storage that a provider cannot carry.
func (w *Window) restoreStorage(ctx context.Context) error {
	wanted, list := w.opts.Databases, w.opts.Notes
	for _, what := range wanted.Omitted {
		list.Addf("the login state was restored without %s", list.Quote(what))
	}
	visitor, lack := need[provider.OriginVisitor](w.opts, w.context, provider.IndexedDB)
	origins, exact := slices.Collect(maps.Keys(wanted.ByOrigin)), map[string]map[string]string{}
	for origin, items := range cmp.Or(w.opts.Context.State, &provider.State{}).LocalStorage {
		switch {
		case !anyText(items, func(text string) bool { return wtf8.String(text).HasHalf() }):
		case lack != nil:
			list.Addf("the local storage of %s was restored with U+FFFD for each half of a surrogate pair", origin)
		default:
			origins, exact[origin] = append(origins, origin), items
		}
	}
	if len(origins) == 0 {
		return nil
	} else if lack != nil {
		return lack
	}
	slices.Sort(origins)
	return visitor.VisitOrigins(ctx, slices.Compact(origins), func(origin string, document provider.Scripter) error {
		w.events.origins.add(origin)
		if items := exact[origin]; items != nil {
			if err := inpage.RestoreLocalStorage(ctx, document, items); err != nil {
				return err
			}
		}
		return w.restoreDatabases(ctx, origin, document)
	})
}

func (w *Window) restoreDatabases(ctx context.Context, origin string, document provider.Scripter) error {
	list := w.opts.Notes
	for _, database := range w.opts.Databases.ByOrigin[origin] {
		var about struct{ Name string }
		_ = json.Unmarshal(database, &about) // the session's options have been checked
		var thrown provider.ScriptError
		switch made, err := inpage.RestoreDatabase(ctx, document, database); {
		case errors.As(err, &thrown):
			return fault.InvalidArgument.Errorf("the browser refuses the IndexedDB %s of %s in the login state: %s", list.Quote(about.Name), origin, list.Quote(string(thrown)))
		case err != nil:
			return err
		case !made:
			list.Addf("the IndexedDB %s of the login state was not restored: %s has one of that name", list.Quote(about.Name), origin)
		}
	}
	return nil
}

// saveStorage adds the IndexedDB of each origin visited to a login. What it cannot read it names, because a
// failure would cost the caller the cookies too; the copy that the window began with then stands in.
func (w *Window) saveStorage(ctx context.Context, login *Login) {
	origins := w.events.origins.sorted()
	if len(origins) == 0 {
		return
	}
	visitor, err := need[provider.OriginVisitor](w.opts, w.context, provider.IndexedDB)
	if err != nil {
		login.omit(inpage.Omission{What: fmt.Sprintf("any IndexedDB, which the %s provider cannot save", w.opts.Provider)})
		return
	}
	unread := func(origin string, cause error) {
		earlier := w.opts.Databases.ByOrigin[origin]
		if earlier != nil {
			login.Databases.ByOrigin[origin] = earlier
		}
		login.omit(inpage.Omission{What: "any IndexedDB of " + origin, Why: fmt.Sprint(cause), Kept: earlier != nil})
	}
	ctx, cancel := context.WithTimeout(ctx, w.opts.NavigationTimeout)
	defer cancel()
	visited := 0
	err = visitor.VisitOrigins(ctx, origins, func(origin string, document provider.Scripter) error {
		if err := w.saveOrigin(ctx, login, origin, document); errors.As(err, new(provider.ScriptError)) {
			unread(origin, err)
		} else if err != nil {
			return err
		}
		visited++
		return nil
	})
	for _, origin := range origins[visited:] {
		unread(origin, err)
	}
}

func (w *Window) saveOrigin(ctx context.Context, login *Login, origin string, document provider.Scripter) error {
	// The provider's protocol has this in place of half a surrogate pair.
	if anyText(login.LocalStorage[origin], func(text string) bool { return strings.Contains(text, "\ufffd") }) {
		items, err := inpage.SaveLocalStorage(ctx, document)
		if err != nil {
			return err
		}
		login.LocalStorage[origin] = items
	}
	found, err := inpage.SaveDatabases(ctx, document, w.opts.Databases.ByOrigin[origin])
	if len(found.Databases) > 0 {
		login.Databases.ByOrigin[origin] = found.Databases
	}
	for _, omission := range found.Omitted {
		omission.What += " of " + origin
		login.omit(omission)
	}
	return err
}

func anyText(items map[string]string, test func(string) bool) bool {
	for name, value := range items {
		if test(name) || test(value) {
			return true
		}
	}
	return false
}
