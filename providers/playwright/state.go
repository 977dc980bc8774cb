package playwright

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// Cookies go over CDP, because playwright-go drops half of a partition's key.

func (c *browserContext) State(ctx context.Context) (*provider.State, error) {
	stored, err := await(ctx, func() (*pw.StorageState, error) { return c.context.StorageState() })
	if err != nil {
		return nil, err
	}
	state := &provider.State{LocalStorage: map[string]map[string]string{}}
	// A context that has never had a page has no cookies.
	if id := c.knownID(); id != "" || c.own {
		if state.Cookies, err = devtools.Cookies(ctx, c.browser.root, id); err != nil {
			return nil, err
		}
	}
	for _, origin := range stored.Origins {
		items := map[string]string{}
		for _, item := range origin.LocalStorage {
			items[item.Name] = item.Value
		}
		state.LocalStorage[origin.Origin] = items
	}
	return state, nil
}

// knownID is empty until a page has been set up.
func (c *browserContext) knownID() cdp.BrowserContextID {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.id
}

func (c *browserContext) SetCookies(ctx context.Context, cookies []provider.Cookie) error {
	return devtools.SetCookies(ctx, c.browser.root, c.knownID(), cookies)
}

func (c *browserContext) ClearCookies(ctx context.Context) error {
	return devtools.ClearCookies(ctx, c.browser.root, c.knownID())
}

// restoreCookies learns the context's ID from a page of its own, so it must run before anyone listens for pages.
func (c *browserContext) restoreCookies(ctx context.Context) error {
	if c.opts.State == nil || len(c.opts.State.Cookies) == 0 {
		return nil
	}
	page, err := c.context.NewPage()
	if err != nil {
		return err
	}
	defer page.Close()
	opened, err := c.context.NewCDPSession(page)
	if err != nil {
		return err
	}
	about, err := devtools.Call(ctx, session{opened}, target.GetTargetInfo, target.GetTargetInfoParams{})
	if err != nil {
		return err
	}
	c.id = about.TargetInfo.BrowserContextID
	return c.SetCookies(ctx, c.opts.State.Cookies)
}

func localStorage(state *provider.State) *pw.OptionalStorageState {
	if state == nil {
		return nil
	}
	stored := &pw.OptionalStorageState{}
	for origin, items := range state.LocalStorage {
		list := []pw.NameValue{}
		for name, value := range items {
			list = append(list, pw.NameValue{Name: name, Value: value})
		}
		if len(list) > 0 {
			stored.Origins = append(stored.Origins, pw.Origin{Origin: origin, LocalStorage: list})
		}
	}
	return stored
}
