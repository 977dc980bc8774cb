package drive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/provider"
)

// Databases are the IndexedDB part of a login state.
type Databases struct {
	// ByOrigin has each database in the form of Playwright's storage state.
	ByOrigin map[string][]json.RawMessage
	// Omitted says in words what the state lacks.
	Omitted []string
}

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

func (w *Window) restoreDatabases(ctx context.Context) error {
	wanted, list := w.opts.Databases, w.opts.Notes
	for _, what := range wanted.Omitted {
		list.Addf("the login state was restored without %s", list.Quote(what))
	}
	if len(wanted.ByOrigin) == 0 {
		return nil
	}
	visitor, err := need[provider.OriginVisitor](w.opts, w.context, provider.IndexedDB)
	if err != nil {
		return err
	}
	return visitor.VisitOrigins(ctx, slices.Sorted(maps.Keys(wanted.ByOrigin)), func(origin string, document provider.Scripter) error {
		w.events.origins.add(origin)
		for _, database := range wanted.ByOrigin[origin] {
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
	})
}

// Databases reads the IndexedDB of each origin visited. What it cannot read it
// names, because a failure would cost the caller the cookies too.
func (w *Window) Databases(ctx context.Context) Databases {
	saved := Databases{ByOrigin: map[string][]json.RawMessage{}}
	omit := func(format string, args ...any) {
		saved.Omitted = append(saved.Omitted, w.opts.Secrets.Excerpt(fmt.Sprintf(format, args...), notes.QuoteLimit))
	}
	origins := w.events.origins.sorted()
	if len(origins) == 0 {
		return saved
	}
	visitor, err := need[provider.OriginVisitor](w.opts, w.context, provider.IndexedDB)
	if err != nil {
		omit("any IndexedDB, which the %s provider cannot save", w.opts.Provider)
		return saved
	}
	ctx, cancel := context.WithTimeout(ctx, w.opts.NavigationTimeout)
	defer cancel()
	visited := 0
	err = visitor.VisitOrigins(ctx, origins, func(origin string, document provider.Scripter) error {
		found, err := inpage.SaveDatabases(ctx, document)
		if errors.As(err, new(provider.ScriptError)) {
			omit("any IndexedDB of %s (%v)", origin, err)
		} else if err != nil {
			return err
		}
		if len(found.Databases) > 0 {
			saved.ByOrigin[origin] = found.Databases
		}
		for _, what := range found.Omitted {
			omit("%s of %s", what, origin)
		}
		visited++
		return nil
	})
	for _, origin := range origins[visited:] {
		omit("any IndexedDB of %s (%v)", origin, err)
	}
	return saved
}
