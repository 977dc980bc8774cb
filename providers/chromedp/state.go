package chromedp

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (c *browserContext) State(ctx context.Context) (*provider.State, error) {
	found, err := devtools.Call(ctx, c.browser.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: c.id})
	if err != nil {
		return nil, err
	}
	state := &provider.State{LocalStorage: map[string]map[string]string{}}
	for _, from := range found.Cookies {
		cookie := provider.Cookie{
			Name: from.Name, Value: from.Value, Domain: from.Domain, Path: from.Path,
			HTTPOnly: from.HTTPOnly, Secure: from.Secure, SameSite: string(from.SameSite),
		}
		if cookie.SameSite == "" {
			cookie.SameSite = "Lax"
		}
		if !from.Session {
			cookie.Expires = time.UnixMilli(int64(from.Expires * 1000))
		}
		if from.PartitionKey != nil {
			cookie.PartitionKey = from.PartitionKey.TopLevelSite
		}
		state.Cookies = append(state.Cookies, cookie)
	}

	c.mu.Lock()
	origins := slices.Collect(maps.Keys(c.origins))
	c.mu.Unlock()
	return state, c.eachStorage(ctx, origins, func(s *session, id *domstorage.StorageID) error {
		stored, err := devtools.Call(ctx, s, domstorage.GetDOMStorageItems, domstorage.GetDOMStorageItemsParams{StorageID: id})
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

func (c *browserContext) restore(ctx context.Context, state *provider.State) error {
	var cookies []*network.CookieParam
	for _, from := range state.Cookies {
		cookie := &network.CookieParam{
			Name: from.Name, Value: from.Value, Domain: from.Domain, Path: from.Path,
			HTTPOnly: from.HTTPOnly, Secure: from.Secure, SameSite: network.CookieSameSite(from.SameSite),
		}
		if !from.Expires.IsZero() {
			cookie.Expires = cdp.TimeSinceEpoch(float64(from.Expires.UnixMilli()) / 1000)
		}
		if from.PartitionKey != "" {
			cookie.PartitionKey = &network.CookiePartitionKey{TopLevelSite: from.PartitionKey, HasCrossSiteAncestor: true}
		}
		cookies = append(cookies, cookie)
	}
	if err := devtools.Do(ctx, c.browser.root, storage.SetCookies, storage.SetCookiesParams{Cookies: cookies, BrowserContextID: c.id}); err != nil {
		return err
	}
	return c.eachStorage(ctx, slices.Collect(maps.Keys(state.LocalStorage)), func(s *session, id *domstorage.StorageID) error {
		var commands []devtools.Command
		for key, value := range state.LocalStorage[id.SecurityOrigin] {
			commands = append(commands, devtools.With(domstorage.SetDOMStorageItem, domstorage.SetDOMStorageItemParams{StorageID: id, Key: key, Value: value}))
		}
		return s.all(ctx, commands...)
	})
}

// eachStorage visits origins in a tab that nobody else hears of and whose
// requests never leave the browser. Only a document can reach local storage.
func (c *browserContext) eachStorage(ctx context.Context, origins []string, visit func(*session, *domstorage.StorageID) error) error {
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
		defer func() { go t.Close(context.WithoutCancel(ctx)) }()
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
			err = visit(t.session, &domstorage.StorageID{SecurityOrigin: origin, IsLocalStorage: true})
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}
