package session

import (
	"context"
	"errors"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
)

// This file has the sessions that work in a browser's own context, with its
// logins, in place of an isolated one: that of a profile, or of an attached browser.

func (c *Config) attaches() bool { return c.Launch.Remote != nil && c.Launch.Remote.Attach }

func (c *Config) usesOwnContext() bool {
	return c.attaches() || c.Launch.Local != nil && c.Launch.Local.Profile != ""
}

// A heldBrowser is one session's hold on a profile or an attached browser.
type heldBrowser struct {
	provider.Browser
	launcher *launcher
	release  func() error
}

func (l *launcher) holdOwn(ctx context.Context) (provider.Browser, error) {
	release, err := l.reserveOwn(ctx)
	if err != nil {
		return nil, err
	}
	b, err := l.launchOwn(ctx)
	if err != nil {
		_ = release()
		return nil, err
	}
	return &heldBrowser{b, l, release}, nil
}

func (l *launcher) reserveOwn(ctx context.Context) (release func() error, err error) {
	if !l.attaches() {
		return chromium.LockProfile(ctx, l.Launch.Local.Profile)
	}
	if !l.attached.CompareAndSwap(false, true) {
		return nil, fault.BrowserBusy.Errorf("another session is attached to the browser's tabs; close that first")
	}
	return func() error { l.attached.Store(false); return nil }, nil
}

func (l *launcher) launchOwn(ctx context.Context) (provider.Browser, error) {
	// The proof of the proxy uses up the one context, and so takes a start of its own.
	if l.Policy.NeedsProxy() {
		trial, err := l.launch(ctx)
		if err != nil {
			return nil, err
		}
		if err := trial.Close(); err != nil {
			return nil, err
		}
	}
	bounded, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	b, err := seam.Launch(bounded, l.provider, l.Launch)
	if err != nil {
		return nil, l.launchError(ctx, bounded, err)
	}
	return b, nil
}

// NewContext may be what starts the browser.
func (b *heldBrowser) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	own, err := b.Browser.NewContext(ctx, opts)
	if err != nil {
		return nil, b.launcher.launchError(context.WithoutCancel(ctx), ctx, err)
	}
	return own, nil
}

// Close is called once, by the session.
func (b *heldBrowser) Close() error { return errors.Join(b.Browser.Close(), b.release()) }
