// Package wrapper is a third-party provider. It wraps another, and counts the
// requests that pages make.
package wrapper

import (
	"context"
	"sync/atomic"

	"github.com/browser/browser/provider"
)

// A Counter is a provider. Embedding passes on the methods that it does not change, and Unwrap the abilities.
type Counter struct {
	provider.Provider
	Requests atomic.Int64
}

// Name implements [provider.Provider].
func (c *Counter) Name() string { return "counting-" + c.Provider.Name() }

// Unwrap returns the provider that is wrapped.
func (c *Counter) Unwrap() provider.Provider { return c.Provider }

// Launch implements [provider.Provider].
func (c *Counter) Launch(ctx context.Context, opts provider.LaunchOptions) (provider.Browser, error) {
	inner, err := c.Provider.Launch(ctx, opts)
	if err != nil {
		return nil, err
	}
	return countingBrowser{inner, c}, nil
}

type countingBrowser struct {
	provider.Browser
	counter *Counter
}

func (b countingBrowser) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	passOn := opts.OnEvent
	opts.OnEvent = func(e provider.Event) {
		if _, ok := e.Detail.(provider.RequestStarted); ok {
			b.counter.Requests.Add(1)
		}
		passOn(e)
	}
	return b.Browser.NewContext(ctx, opts)
}
