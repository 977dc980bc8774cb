package chromedp

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/cdproto/network"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (c *browserContext) State(ctx context.Context) (*provider.State, error) {
	cookies, err := devtools.Cookies(ctx, c.browser.root, c.id)
	if err != nil {
		return nil, err
	}
	state := &provider.State{Cookies: cookies, LocalStorage: map[string]map[string]string{}}

	c.mu.Lock()
	origins := slices.Collect(maps.Keys(c.origins))
	c.mu.Unlock()
	return state, c.eachStorage(ctx, origins, func(t *tab, id *domstorage.StorageID) error {
		stored, err := devtools.Call(ctx, t.session, domstorage.GetDOMStorageItems, domstorage.GetDOMStorageItemsParams{StorageID: id})
		if len(stored.Entries) > 0 {
			items := map[string]string{}
			for _, entry := range stored.Entries {
				items[entry[0]] = entry[1]
			}
			state.LocalStorage[id.SecurityOrigin] = items
		}
		return err
	})
}

func (c *browserContext) SetCookies(ctx context.Context, cookies []provider.Cookie) error {
	return devtools.SetCookies(ctx, c.browser.root, c.id, cookies)
}

func (c *browserContext) ClearCookies(ctx context.Context) error {
	return devtools.ClearCookies(ctx, c.browser.root, c.id)
}

func (c *browserContext) restore(ctx context.Context, state *provider.State) error {
	if err := c.SetCookies(ctx, state.Cookies); err != nil {
		return err
	}
	return c.eachStorage(ctx, slices.Collect(maps.Keys(state.LocalStorage)), func(t *tab, id *domstorage.StorageID) error {
		var commands []devtools.Command
		for key, value := range state.LocalStorage[id.SecurityOrigin] {
			commands = append(commands, devtools.With(domstorage.SetDOMStorageItem, domstorage.SetDOMStorageItemParams{StorageID: id, Key: key, Value: value}))
		}
		return t.session.all(ctx, commands...)
	})
}

func (c *browserContext) VisitOrigins(ctx context.Context, origins []string, visit func(string, provider.Scripter) error) error {
	return c.eachStorage(ctx, origins, func(t *tab, id *domstorage.StorageID) error { return visit(id.SecurityOrigin, t) })
}

// eachStorage visits origins in a tab that nobody else hears of and whose
// requests never leave the browser. Only a document can reach local storage.
func (c *browserContext) eachStorage(ctx context.Context, origins []string, visit func(*tab, *domstorage.StorageID) error) error {
	if len(origins) == 0 {
		return nil
	}
	committed := make(chan struct{}, 1)
	c.mu.Lock()
	c.nextTab = &provider.ContextOptions{
		Emulation: c.opts.Emulation,
		Stub: func(provider.Request) *provider.Response {
			return &provider.Response{Status: 200, Headers: map[string]string{"Content-Type": "text/html"}}
		},
		OnEvent: func(e provider.Event) {
			if n, ok := e.Detail.(provider.Navigation); ok && n.Step == provider.Committed && n.URL != "about:blank" && len(committed) == 0 {
				committed <- struct{}{}
			}
		},
	}
	c.mu.Unlock()
	t, err := c.newTab(ctx)
	c.mu.Lock()
	c.nextTab = nil
	c.mu.Unlock()
	if t != nil {
		// In an attached browser, a tab that is still closing when we leave would stay.
		defer func() {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
			defer cancel()
			_ = t.Close(ctx)
		}()
	}
	if err == nil {
		err = t.run(ctx, devtools.With(network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true}))
	}
	for _, origin := range origins {
		if err == nil {
			err = t.Navigate(ctx, origin)
		}
		if err != nil {
			return err
		}
		select {
		case <-committed:
			err = visit(t, &domstorage.StorageID{SecurityOrigin: origin, IsLocalStorage: true})
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}
