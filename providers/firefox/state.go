package firefox

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

func (c *userContext) State(ctx context.Context) (*provider.State, error) {
	cookies, err := c.cookies(ctx)
	if err != nil {
		return nil, err
	}
	state := &provider.State{Cookies: cookies, LocalStorage: map[string]map[string]string{}}
	return state, c.VisitOrigins(ctx, c.visited(), func(origin string, document provider.Scripter) error {
		items, err := inpage.SaveLocalStorage(ctx, document)
		if len(items) > 0 {
			state.LocalStorage[origin] = items
		}
		return err
	})
}

func (c *userContext) restore(ctx context.Context, state *provider.State) error {
	hasExpired := func(c provider.Cookie) bool { return !c.Expires.IsZero() && c.Expires.Before(time.Now()) }
	if err := c.SetCookies(ctx, slices.DeleteFunc(slices.Clone(state.Cookies), hasExpired)); err != nil {
		return err
	}
	return c.VisitOrigins(ctx, slices.Sorted(maps.Keys(state.LocalStorage)), func(origin string, document provider.Scripter) error {
		return inpage.RestoreLocalStorage(ctx, document, state.LocalStorage[origin])
	})
}

// VisitOrigins uses a tab that nobody else hears of, and whose requests never leave the browser.
func (c *userContext) VisitOrigins(ctx context.Context, origins []string, visit func(string, provider.Scripter) error) error {
	if len(origins) == 0 {
		return nil
	}
	stop, err := c.intercept(ctx)
	if err != nil {
		return err
	}
	defer stop()
	t, err := c.open(ctx, true)
	if err != nil {
		return err
	}
	defer c.tell("browsingContext.close", params{"context": t.id})
	for _, origin := range origins {
		// The protocol cannot bypass a service worker, but a URL with a user's name is in no worker's scope.
		unclaimed := strings.Replace(origin, "://", "://storage@", 1)
		if err := c.do(ctx, "browsingContext.navigate", params{"context": t.id, "url": unclaimed, "wait": "complete"}); err != nil {
			return err
		}
		if err := visit(origin, t); err != nil {
			return err
		}
	}
	return nil
}
