package session

import (
	"context"
	"errors"

	"github.com/browser/browser/internal/chromium"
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
	profile  *chromium.Profile // nil if it is attached to
	warned   bool              // of the profile's disk
}

func (l *launcher) holdOwn(ctx context.Context) (_ provider.Browser, err error) {
	b := &heldBrowser{launcher: l}
	if !l.attaches() {
		b.profile, err = chromium.LockProfile(ctx, l.Launch.Local.Profile)
	} else if !l.attached.CompareAndSwap(false, true) {
		err = chromium.ErrAttached
	}
	if err != nil {
		return nil, err
	}
	if b.Browser, err = l.launchOwn(ctx); err != nil {
		_ = b.release()
		return nil, err
	}
	return b, nil
}

func (b *heldBrowser) release() error {
	if b.profile != nil {
		return b.profile.Unlock()
	}
	b.launcher.attached.Store(false)
	return nil
}

// warnOfFullDisk tells, once, that the session's profile can no longer be written.
func (s *Session) warnOfFullDisk() {
	if b, ok := s.browser.(*heldBrowser); ok && b.profile != nil && !b.warned && b.profile.WasFull() {
		b.warned = true
		s.options.Notes.Addf("the disk of the profile is or was full, so new logins may not be saved; make room, then close the session and open it again")
	}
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
	bounded, cancel := context.WithTimeout(ctx, l.LaunchTimeout)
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
