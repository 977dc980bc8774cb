package chromedp

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// A browserContext implements provider.Context.
type browserContext struct {
	*devtools.NetworkWatch
	browser *chrome
	id      cdp.BrowserContextID
	opts    provider.ContextOptions

	borrowed bool                            // it is a person's, in an attached browser
	foreign  func(cdp.BrowserContextID) bool // tells that browser's other contexts

	location atomic.Pointer[provider.Location]
	blocked  []string // types of resource; set before the first tab
	link     link

	mu      sync.Mutex
	tabs    map[target.ID]*tab
	origins map[string]bool // that may have local storage
	// nextTab, if not nil, replaces opts for the next tab that we open ourselves.
	nextTab *provider.ContextOptions
}

func (b *chrome) NewInsecureContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	opts.IgnoreHTTPSErrors = true
	return b.NewContext(ctx, opts)
}

func (b *chrome) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	params := target.CreateBrowserContextParams{DisposeOnDetach: devtools.True()}
	if opts.Proxy != "" {
		params.ProxyServer, params.ProxyBypassList = opts.Proxy, "<-loopback>"
	}
	created, err := devtools.Call(ctx, b.root, target.CreateBrowserContext, params)
	if err != nil {
		return nil, err
	}
	return b.setUpContext(ctx, &browserContext{opts: opts, id: created.BrowserContextID})
}

// register makes c receive the tabs of its ID.
func (b *chrome) register(c *browserContext) {
	c.NetworkWatch, c.browser = devtools.WatchNetwork(b.root), b
	c.tabs, c.origins = map[target.ID]*tab{}, map[string]bool{}
	b.mu.Lock()
	b.contexts[c.id] = c
	b.mu.Unlock()
}

func (b *chrome) setUpContext(ctx context.Context, c *browserContext) (provider.Context, error) {
	opts := c.opts
	b.register(c)
	err := devtools.DownloadTo(ctx, b.root, c.id, b.downloadDir())
	if err == nil {
		err = devtools.AllowCopying(ctx, b.root, c.id)
	}
	if err == nil && opts.State != nil {
		err = c.restore(ctx, opts.State)
	}
	if err == nil {
		err = b.gate.Guard(ctx, c.id, opts.AllowPage)
	}
	if err != nil {
		go c.Close(context.WithoutCancel(ctx))
		return nil, err
	}
	return c, nil
}

func (c *browserContext) NewPage(ctx context.Context) (provider.Page, error) {
	return c.newTab(ctx)
}

func (c *browserContext) newTab(ctx context.Context) (*tab, error) {
	created, err := devtools.Call(ctx, c.browser.root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: c.id})
	if err != nil {
		return nil, err
	}
	// The browser reports the attachment before it replies.
	c.mu.Lock()
	t := c.tabs[created.TargetID]
	c.mu.Unlock()
	if t == nil {
		return nil, provider.ErrClosed
	}
	_, err = t.Tab(ctx)
	return t, err
}

// attach takes in a new tab, which is paused.
func (c *browserContext) attach(s *session, info *target.Info) {
	t := &tab{context: c, session: s, id: info.TargetID, opts: &c.opts, resumed: make(chan struct{})}
	c.mu.Lock()
	if c.nextTab != nil && info.OpenerID == "" {
		t.opts, c.nextTab = c.nextTab, nil
	}
	t.Page = devtools.NewPage(t.opts.Script, c.staging(), t.emit)
	c.tabs[t.id] = t
	c.mu.Unlock()

	t.Bind(s, string(t.id))
	s.handle = func(m devtools.Message) { t.handle(s, m) }
	s.onDetach = func() {
		c.mu.Lock()
		delete(c.tabs, t.id)
		c.mu.Unlock()
		t.emit(provider.PageClosed{})
	}
	t.emit(provider.PageOpened{Page: t})
	go func() {
		err := t.setUp(s, info.Type)
		if err == nil && c.borrowed {
			err = t.Adopt(context.Background(), s) // it may have loaded before we came
		}
		t.Ready(err)
	}()
}

func (c *browserContext) staging() string {
	if c.browser.process == nil {
		return ""
	}
	return filepath.Join(c.browser.scratch.Dir, "uploads-"+string(c.id))
}

// visited records the origin of a document.
func (c *browserContext) visited(url string) {
	origin := address.Origin(url)
	if origin == "" {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.origins[origin] = true
}

func (c *browserContext) Close(ctx context.Context) error {
	if c.id == "" {
		return nil // the browser's own ends with the browser, and is guarded until then
	}
	b := c.browser
	err := devtools.Do(ctx, b.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: c.id})
	b.gate.Release(c.id)
	_ = os.RemoveAll(c.staging()) // else it goes with the browser
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.contexts, c.id)
	return err
}
