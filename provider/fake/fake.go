// Package fake is a provider without a browser. It tests an agent's logic in
// milliseconds on pages that are plain data, and can stall, fail and crash on request.
//
// On [Provider.Pages] a session can navigate, go through its history, use tabs,
// snapshot, find, read, wait, click, hover, fill and press. There is no layout,
// script or network, so the rest (screenshots, evaluate, measure, scroll, drag,
// upload) fails with an error that says so. There is no proxy either, so
// AllowedDomains needs ResourceDomains set to "*".
//
// Without Pages every URL is an empty page: a snapshot has the URL and nothing
// else, there is no history, and screenshots and evaluation fail.
package fake

import (
	"cmp"
	"context"
	"sync"

	"github.com/browser/browser/provider"
)

// A Provider is plain data. The zero value is a provider named "fake" that always works.
type Provider struct {
	// Named replaces the name "fake".
	Named string
	// Needs are its requirements.
	Needs []provider.Requirement
	// Pages are by absolute URL. Any other URL is an empty page with status 404.
	// They are never changed: each load starts from a copy.
	Pages map[string]Page
	// Before, if not nil, is called at the start of Launch, NewContext, NewPage,
	// Navigate and Press, with that method's name. An error becomes the method's.
	// To stall, it waits for ctx.
	Before func(ctx context.Context, method string) error

	mu       sync.Mutex
	browsers []*browser
	contexts map[*browserContext]bool
	actions  []Action
}

// Name implements [provider.Provider].
func (p *Provider) Name() string { return cmp.Or(p.Named, "fake") }

// Requirements implements [provider.Provider].
func (p *Provider) Requirements(provider.LaunchOptions) []provider.Requirement { return p.Needs }

// Launch implements [provider.Provider].
func (p *Provider) Launch(ctx context.Context, _ provider.LaunchOptions) (provider.Browser, error) {
	b := &browser{provider: p, done: make(chan struct{})}
	b.end = sync.OnceFunc(func() { close(b.done) })
	if err := b.before(ctx, "Launch"); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.browsers = append(p.browsers, b)
	return b, nil
}

// Crash ends every browser that has been launched.
func (p *Provider) Crash() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range p.browsers {
		b.end()
	}
}

// Open returns how many browsers are running, and how many contexts are open in them.
func (p *Provider) Open() (browsers, contexts int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range p.browsers {
		if b.alive() {
			browsers++
		}
	}
	for c := range p.contexts {
		if c.browser.alive() {
			contexts++
		}
	}
	return browsers, contexts
}

type browser struct {
	provider *Provider
	done     chan struct{}
	end      func()
}

func (b *browser) alive() bool {
	select {
	case <-b.done:
		return false
	default:
		return true
	}
}

func (b *browser) before(ctx context.Context, method string) error {
	if hook := b.provider.Before; hook != nil {
		if err := hook(ctx, method); err != nil {
			return err
		}
	}
	if !b.alive() {
		return provider.ErrClosed
	}
	return ctx.Err()
}

func (b *browser) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	if err := b.before(ctx, "NewContext"); err != nil {
		return nil, err
	}
	c, p := &browserContext{browser: b, opts: opts}, b.provider
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.contexts == nil {
		p.contexts = map[*browserContext]bool{}
	}
	p.contexts[c] = true
	return c, nil
}

func (b *browser) Done() <-chan struct{} { return b.done }

func (b *browser) Close() error {
	b.end()
	return nil
}
