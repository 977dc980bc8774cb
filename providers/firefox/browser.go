package firefox

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/internal/pulse"
	"github.com/browser/browser/provider"
)

// A family is the provider's browser: one Firefox, and one more for each other setup that a context asks for.
type family struct {
	opts provider.LaunchOptions
	done chan struct{}
	end  func()

	turn    *semaphore.Weighted // guards members
	members map[setup]*instance
}

func launch(ctx context.Context, opts provider.LaunchOptions) (provider.Browser, error) {
	switch {
	case opts.Remote != nil && opts.Remote.Playwright:
		return nil, errors.New("a Playwright server needs the playwright provider")
	case opts.Remote != nil && !opts.Remote.WebDriver && opts.Confined:
		return nil, fmt.Errorf("%w: the preferences of a remote Firefox cannot be checked; let the provider or a WebDriver server start it", provider.ErrUnconfined)
	}
	f := &family{opts: opts, done: make(chan struct{}), turn: semaphore.NewWeighted(1), members: map[setup]*instance{}}
	f.end = sync.OnceFunc(func() { close(f.done) })
	if localOf(opts).Profile != "" {
		return f, nil // its one context decides the setup
	}
	if _, err := f.member(ctx, setup{}); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *family) member(ctx context.Context, s setup) (*instance, error) {
	if err := f.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer f.turn.Release(1)
	switch {
	case f.members == nil:
		return nil, provider.ErrClosed
	case f.members[s] != nil:
		return f.members[s], nil
	case f.opts.Remote != nil && !f.opts.Remote.WebDriver && s != setup{}:
		return nil, fmt.Errorf("%w in a remote Firefox", provider.Looks)
	}
	if err := f.freeSlots(); err != nil {
		return nil, err
	}
	in, err := startInstance(ctx, f.opts, s)
	if err != nil {
		return nil, err
	}
	f.members[s] = in
	in.hired.Watch(in.closed, in.conn.close)
	go func() {
		pulse.Browser.AwaitSilence(in.closed, func(ctx context.Context) error { return in.do(ctx, "session.status", params{}) })
		if !in.dismissed.Load() {
			f.end()
		}
	}()
	return in, nil
}

// freeSlots gives a WebDriver server back the members that are idle, since it may have no room for one more.
func (f *family) freeSlots() (err error) {
	for s, in := range f.members {
		in.mu.Lock()
		idle := len(in.contexts) == 0
		in.mu.Unlock()
		if idle && in.hired != nil {
			delete(f.members, s)
			in.dismissed.Store(true)
			err = errors.Join(err, in.close())
		}
	}
	return err
}

func (f *family) NewInsecureContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	opts.IgnoreHTTPSErrors = true
	return f.NewContext(ctx, opts)
}

func (f *family) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	s := setup{look: look{opts.Emulation.Dark, opts.Emulation.ReducedMotion, opts.Emulation.Mobile}}
	if localOf(f.opts).Profile != "" {
		s.proxy, s.insecure = opts.Proxy, opts.IgnoreHTTPSErrors
	}
	in, err := f.member(ctx, s)
	if err != nil {
		return nil, err
	}
	c, err := in.newContext(ctx, opts)
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (f *family) Done() <-chan struct{} { return f.done }

func (f *family) Close() (err error) {
	_ = f.turn.Acquire(context.Background(), 1)
	defer f.turn.Release(1)
	for _, in := range f.members {
		err = errors.Join(err, in.close())
	}
	f.members = nil
	f.end()
	return err
}
