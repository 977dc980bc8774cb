package firefox

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/provider"
)

//go:embed page/channel.js page/clipboard.js page/drag.js page/events.js page/intents.js page/listeners.js page/xml.js
var preloaded embed.FS

//go:embed page/location.js
var locationScript string

// preloadScript returns the function that supplies, in each document, what the protocol lacks.
func preloadScript() string {
	var source []byte
	entries, _ := preloaded.ReadDir("page") // embedded
	for _, entry := range entries {
		file, _ := preloaded.ReadFile("page/" + entry.Name())
		source = append(source, file...)
	}
	return "(tell) => {" + string(source) + "keepChannel(); watchListeners(); carryDrags(); refuseClipboardReads(); showPlainXML(); tellIntents(tell) }"
}

// bodyLimit is the largest body that the browser keeps for [provider.Content].
const bodyLimit = 8 << 20

// remoteCloseLimit is how long a remote browser gets to close a context's tabs.
const remoteCloseLimit = 10 * time.Second

// A userContext is Firefox's container: cookies, storage and a cache of its own.
type userContext struct {
	*instance
	id      string
	opts    provider.ContextOptions
	folder  string // for downloads; empty if the browser is remote
	undo    []func()
	opening sync.Mutex // held while we open a tab
	closing chan struct{}

	restoredSites []string // the partitions of the cookies that it was given

	// Guarded by the instance's lock.
	birth       *birth // of the next tab without an opener, or nil
	origins     map[string]bool
	permissions []string
	blocked     []string // types of resource
}

func (in *instance) newContext(ctx context.Context, opts provider.ContextOptions) (*userContext, error) {
	wanted := params{"acceptInsecureCerts": opts.IgnoreHTTPSErrors}
	if proxy, err := url.Parse(opts.Proxy); err == nil && opts.Proxy != "" {
		wanted["proxy"] = params{"proxyType": "manual", "httpProxy": proxy.Host, "sslProxy": proxy.Host}
	}
	created := struct{ UserContext string }{"default"}
	if !in.isLasting() {
		if err := in.call(ctx, "browser.createUserContext", wanted, &created); err != nil {
			return nil, err
		}
	}
	c := &userContext{instance: in, id: created.UserContext, opts: opts, origins: map[string]bool{}, closing: make(chan struct{})}
	if in.process != nil {
		c.folder = filepath.Join(in.process.scratch.Dir, c.id)
	}
	in.mu.Lock()
	in.contexts[c.id] = c
	in.mu.Unlock()
	err := c.setUp(ctx)
	if err == nil && opts.State != nil {
		err = c.restore(ctx, opts.State)
	}
	if err != nil {
		_ = c.Close(ctx)
		return nil, err
	}
	return c, nil
}

// forAll runs a command for all the context's tabs, those to come too.
func (c *userContext) forAll(ctx context.Context, method string, arguments params, result any) error {
	arguments["userContexts"] = []string{c.id}
	return c.call(ctx, method, arguments, result)
}

func (c *userContext) setUp(ctx context.Context) error {
	e := c.opts.Emulation
	size := params{"width": e.Width, "height": e.Height}
	commands := map[string]params{
		"browsingContext.setViewport":         {"viewport": size, "devicePixelRatio": e.Scale},
		"emulation.setScreenSettingsOverride": {"screenArea": size},
		"browser.setDownloadBehavior":         {"downloadBehavior": params{"type": "denied"}},
	}
	if c.hired.KeepsDownloads() {
		delete(commands, "browser.setDownloadBehavior") // the Grid has set a folder
	} else if c.folder != "" {
		if err := os.Mkdir(c.folder, 0o700); err != nil {
			return err
		}
		commands["browser.setDownloadBehavior"] = params{"downloadBehavior": params{"type": "allowed", "destinationFolder": c.folder}}
	}
	for method, setting := range map[string][2]string{
		"emulation.setUserAgentOverride": {"userAgent", e.UserAgent}, "emulation.setLocaleOverride": {"locale", e.Locale}, "emulation.setTimezoneOverride": {"timezone", e.TimeZone},
	} {
		if setting[1] != "" {
			commands[method] = params{setting[0]: setting[1]}
		}
	}
	if len(c.opts.Headers) > 0 {
		commands["network.setExtraHeaders"] = params{"headers": headerList(c.opts.Headers)}
	}
	var group errgroup.Group
	for method, arguments := range commands {
		group.Go(func() error { return c.forAll(ctx, method, arguments, nil) })
	}
	return errors.Join(c.addScripts(ctx), c.watchRequests(ctx), group.Wait())
}

func (c *userContext) addScripts(ctx context.Context) error {
	channel := []params{{"type": "channel", "value": params{"channel": "intents"}}}
	if err := c.preload(ctx, preloadScript(), channel...); err != nil {
		return err
	}
	for _, script := range c.opts.PageScripts {
		if err := c.preload(ctx, "() => {"+script+"\n}"); err != nil {
			return err
		}
	}
	return nil
}

// preload has a function called at the start of every document.
func (c *userContext) preload(ctx context.Context, function string, arguments ...params) error {
	var added struct{ Script string }
	err := c.forAll(ctx, "script.addPreloadScript", params{"functionDeclaration": function, "arguments": append([]params{}, arguments...)}, &added)
	if err == nil {
		c.undo = append(c.undo, func() { c.tell("script.removePreloadScript", params{"script": added.Script}) })
	}
	return err
}

func (c *userContext) watchRequests(ctx context.Context) error {
	var added struct{ Collector string }
	if err := c.forAll(ctx, "network.addDataCollector", params{"dataTypes": []string{"request", "response"}, "maxEncodedDataSize": bodyLimit}, &added); err != nil {
		return err
	}
	c.undo = append(c.undo, func() { c.tell("network.removeDataCollector", params{"collector": added.Collector}) })
	if c.opts.AllowPage == nil && c.opts.Stub == nil {
		return nil
	}
	return c.pauseRequests(ctx)
}

func (c *userContext) pauseRequests(ctx context.Context) error {
	stop, err := c.intercept(ctx)
	if err == nil {
		c.undo = append(c.undo, stop)
	}
	return err
}

func (c *userContext) Block(ctx context.Context, types []string) error {
	c.mu.Lock()
	c.blocked = types
	c.mu.Unlock()
	return c.pauseRequests(ctx)
}

func (c *userContext) SetOffline(ctx context.Context, offline bool) error {
	var conditions any
	if offline {
		conditions = params{"type": "offline"}
	}
	return c.forAll(ctx, "emulation.setNetworkConditions", params{"networkConditions": conditions}, nil)
}

func (c *userContext) NewPage(ctx context.Context) (provider.Page, error) {
	t, err := c.open(ctx, false)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (c *userContext) SetLocation(ctx context.Context, at provider.Location) error {
	place := params{"latitude": at.Latitude, "longitude": at.Longitude, "accuracy": at.Accuracy}
	written, err := json.Marshal(place)
	if err == nil {
		err = c.forAll(ctx, "emulation.setGeolocationOverride", params{"coordinates": place}, nil)
	}
	if err != nil {
		return err
	}
	return c.preload(ctx, fmt.Sprintf("() => {%s\nlocateFrame(%s) }", locationScript, written))
}

// Grant leaves the work to [userContext.visit], since the protocol grants to one origin at a time.
func (c *userContext) Grant(ctx context.Context, permissions []string) error {
	for _, name := range permissions {
		if err := c.do(ctx, "permissions.setPermission", c.permission(name, "http://localhost")); err != nil && ctx.Err() == nil {
			return fmt.Errorf("%w, and not %s", provider.EveryPermission, name)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.permissions = permissions
	return ctx.Err()
}

func (c *userContext) permission(name, origin string) params {
	return params{"descriptor": params{"name": name}, "state": "granted", "origin": origin, "userContext": c.id}
}

// visit notes that a frame is on its way to a URL. The caller holds the lock.
func (c *userContext) visit(url string, main bool) {
	origin := address.Origin(url)
	if origin == "" {
		return
	}
	if _, known := c.origins[origin]; !known {
		for _, name := range c.permissions {
			c.tell("permissions.setPermission", c.permission(name, origin))
		}
	}
	c.origins[origin] = c.origins[origin] || main
}

// visited returns the origins that tabs have shown.
func (c *userContext) visited() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.origins)), func(origin string) bool { return !c.origins[origin] })
}

func (c *userContext) Close(ctx context.Context) error {
	if c.isLasting() {
		return nil // Firefox's own ends with it, and is guarded until then
	}
	c.mu.Lock()
	open := c.contexts[c.id] != nil
	delete(c.contexts, c.id)
	c.mu.Unlock()
	if !open {
		return nil
	}
	// Such a Firefox keeps a context's pages running when the connection ends.
	if c.isGuest() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), remoteCloseLimit)
		defer cancel()
	}
	// Until its tabs have gone, their requests must still be stopped.
	err := c.do(ctx, "browser.removeUserContext", params{"userContext": c.id})
	close(c.closing)
	for _, undo := range c.undo {
		undo()
	}
	if c.folder != "" {
		_ = os.RemoveAll(c.folder) // else it goes with the profile
	}
	return err
}
