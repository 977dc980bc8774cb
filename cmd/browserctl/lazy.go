package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
)

// A lazyBrowser starts with its first session. A browser that is missing is
// then a tool's error or a failed observation, and may be installed meanwhile.
type lazyBrowser struct {
	config     browser.Config
	hadSession atomic.Bool

	mu      sync.Mutex
	started browser.Browser
	closed  bool
}

func (l *lazyBrowser) Session(ctx context.Context, owner string, opts *browser.SessionOptions) (*browser.Session, error) {
	b, err := l.start(ctx)
	if err != nil {
		return nil, err
	}
	s, err := b.Session(ctx, owner, opts)
	l.hadSession.CompareAndSwap(false, err == nil)
	return s, err
}

func (l *lazyBrowser) start(ctx context.Context) (_ browser.Browser, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, browser.ErrSessionClosed
	}
	if l.started == nil {
		l.started, err = browser.Open(ctx, l.config, builtin.Providers...)
	}
	return l.started, err
}

func (l *lazyBrowser) Release(ctx context.Context, owner string) error {
	l.mu.Lock()
	b := l.started
	l.mu.Unlock()
	if b == nil {
		return nil
	}
	return b.Release(ctx, owner)
}

func (l *lazyBrowser) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed = true; l.started == nil {
		return nil
	}
	return l.started.Close()
}
