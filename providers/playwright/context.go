package playwright

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// A browserContext implements provider.Context.
type browserContext struct {
	*devtools.NetworkWatch
	browser  *chrome
	context  pw.BrowserContext
	opts     provider.ContextOptions
	staging  string // see devtools.NewPage
	own      bool   // it is the browser's own, and has no ID
	borrowed bool   // it is also a person's, in an attached browser

	blocked []string // types of resource; set before the first page

	hideNext atomic.Bool // the next page that we open is for VisitOrigins
	hidden   sync.Map    // of such pages, and a person's that are left alone

	mu          sync.Mutex
	id          cdp.BrowserContextID // known once a page has been set up
	tabs        map[pw.Page]*tab
	lastPage    int
	permissions []string
}

func (b *chrome) NewInsecureContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	opts.IgnoreHTTPSErrors = true
	return b.NewContext(ctx, opts)
}

func (b *chrome) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	return awaitOrUndo(ctx, func() (provider.Context, error) {
		created, err := b.browser.NewContext(contextOptions(opts))
		if err != nil {
			return nil, err
		}
		c := b.wrap(created, opts)
		if err := c.restoreCookies(ctx); err != nil {
			_ = created.Close() // it fails only with the browser
			return nil, err
		}
		if err := c.equip(); err != nil {
			return nil, errors.Join(err, created.Close())
		}
		return c, nil
	}, func(c provider.Context) { _ = c.Close(context.WithoutCancel(ctx)) })
}

func (b *chrome) wrap(created pw.BrowserContext, opts provider.ContextOptions) *browserContext {
	c := &browserContext{NetworkWatch: devtools.WatchNetwork(b.root), browser: b, context: created, opts: opts, tabs: map[pw.Page]*tab{}}
	if !b.remote {
		c.staging = filepath.Join(b.scratch, "uploads-"+rand.Text())
	}
	return c
}

// equip gives the context its listeners, scripts and stub.
func (c *browserContext) equip() (err error) {
	c.listen()
	for _, source := range c.opts.PageScripts {
		err = errors.Join(err, c.context.AddInitScript(pw.Script{Content: &source}))
	}
	if c.opts.Stub != nil {
		err = errors.Join(err, c.context.Route("**/*", c.answer))
	}
	return err
}

func contextOptions(opts provider.ContextOptions) pw.BrowserNewContextOptions {
	optional := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	e := opts.Emulation
	options := pw.BrowserNewContextOptions{
		Viewport: &pw.Size{Width: e.Width, Height: e.Height}, DeviceScaleFactor: &e.Scale,
		IsMobile: &e.Mobile, HasTouch: &e.Mobile,
		UserAgent: optional(e.UserAgent), Locale: optional(e.Locale), TimezoneId: optional(e.TimeZone),
		ExtraHttpHeaders: opts.Headers, StorageState: localStorage(opts.State), IgnoreHttpsErrors: &opts.IgnoreHTTPSErrors,
	}
	if e.Dark {
		options.ColorScheme = pw.ColorSchemeDark
	}
	if e.ReducedMotion {
		options.ReducedMotion = pw.ReducedMotionReduce
	}
	if opts.Proxy != "" {
		options.Proxy = &pw.Proxy{Server: opts.Proxy, Bypass: pw.String("<-loopback>")}
	}
	if c := opts.Credentials; c != nil {
		options.HttpCredentials = &pw.HttpCredentials{Origin: &c.Origin, Username: c.Username, Password: c.Password}
	}
	return options
}

// answer ignores errors: they mean that the page gave the request up.
func (c *browserContext) answer(route pw.Route) {
	request := route.Request()
	if slices.Contains(c.blocked, request.ResourceType()) {
		_ = route.Abort("aborted")
		return
	}
	var response *provider.Response
	if c.opts.Stub != nil {
		body, _ := request.PostDataBuffer()
		response = c.opts.Stub(provider.Request{Method: request.Method(), URL: request.URL(), Headers: request.Headers(), Body: body})
	}
	if response == nil {
		_ = route.Continue()
		return
	}
	if response.Fail {
		_ = route.Abort()
		return
	}
	_ = route.Fulfill(pw.RouteFulfillOptions{Status: &response.Status, Headers: response.Headers, Body: response.Body})
}

func (c *browserContext) Block(ctx context.Context, types []string) error {
	if c.blocked = types; c.opts.Stub != nil {
		return nil
	}
	return do(ctx, func() error { return c.context.Route("**/*", c.answer) })
}

func (c *browserContext) SetOffline(ctx context.Context, offline bool) error {
	return do(ctx, func() error { return c.context.SetOffline(offline) })
}

func (c *browserContext) NewPage(ctx context.Context) (provider.Page, error) {
	page, err := await(ctx, c.context.NewPage)
	if err != nil {
		return nil, err
	}
	t := c.tabOf(page)
	if t == nil {
		return nil, provider.ErrClosed
	}
	_, err = t.Tab(ctx)
	return t, err
}

func (c *browserContext) tabOf(page pw.Page) *tab {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tabs[page]
}

// identify sets up what needs the context's ID. Playwright does not tell it; its pages do.
func (c *browserContext) identify(ctx context.Context, id cdp.BrowserContextID) error {
	c.mu.Lock()
	c.id = id
	permissions := c.permissions
	c.mu.Unlock()
	if folder := c.browser.hired.Folder; folder != "" {
		if err := devtools.DownloadTo(ctx, c.browser.root, id, folder); err != nil {
			return err
		}
	}
	return errors.Join(c.browser.gate.Guard(ctx, id, c.opts.AllowPage), devtools.AllowCopying(ctx, c.browser.root, id), devtools.Grant(ctx, c.browser.root, id, permissions))
}

func (c *browserContext) Close(ctx context.Context) error {
	if c.own {
		return nil // it ends with the browser, and is guarded until then
	}
	err := do(ctx, func() error { return c.context.Close() })
	c.mu.Lock()
	defer c.mu.Unlock()
	c.browser.gate.Release(c.id)
	_ = os.RemoveAll(c.staging) // else it goes with the browser
	return err
}
