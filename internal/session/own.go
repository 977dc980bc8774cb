package session

import (
	"cmp"
	"context"
	"errors"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/lazy"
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
	asks     bool              // it waits for a person's approval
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
	if b.Browser, err = b.launch(ctx); err != nil {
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

func (b *heldBrowser) launch(ctx context.Context) (provider.Browser, error) {
	l := b.launcher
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
	opts, err := b.locate(bounded)
	if err != nil {
		return nil, err
	}
	launched, err := seam.Launch(bounded, l.provider, opts)
	if err != nil {
		return nil, b.launchError(ctx, bounded, err)
	}
	return launched, nil
}

// locate returns the launch's options, with the address of a person's everyday browser if that is the one to attach to.
func (b *heldBrowser) locate(ctx context.Context) (opts provider.LaunchOptions, err error) {
	opts = b.launcher.Launch
	if !b.launcher.attaches() {
		return opts, nil
	}
	remote, found := *opts.Remote, chromium.EverydayAt(ctx, opts.Remote.URL, opts.Channel)
	if remote.URL == "" {
		found, err = chromium.FindEveryday(ctx, cmp.Or(opts.Local, &provider.Local{}).Profile, opts.Channel)
	}
	if b.asks = found.Asks; b.asks {
		b.launcher.Logger.Warn("waiting for the browser's user to allow remote debugging")
	}
	remote.URL, opts.Remote, opts.Local = cmp.Or(found.Socket, remote.URL), &remote, nil
	return opts, err
}

// forbidden is the status of a refusal, which both engines give only as text.
var forbidden = lazy.Regexp(`\b403\b`)

func (b *heldBrowser) launchError(ctx, bounded context.Context, err error) error {
	switch {
	case !b.asks || ctx.Err() != nil:
	case bounded.Err() != nil:
		return fault.LaunchFailed.Errorf("the browser is waiting for its user to allow remote debugging; try again, and ask them to press Allow on each prompt in its window")
	case forbidden().MatchString(err.Error()):
		return fault.LaunchFailed.Errorf("the browser's user did not allow remote debugging")
	}
	return b.launcher.launchError(ctx, bounded, err)
}

// NewContext may be what starts the browser.
func (b *heldBrowser) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	own, err := b.Browser.NewContext(ctx, opts)
	if err != nil {
		return nil, b.launchError(context.WithoutCancel(ctx), ctx, err)
	}
	return own, nil
}

// Close is called once, by the session.
func (b *heldBrowser) Close() error { return errors.Join(b.Browser.Close(), b.release()) }
