package browser

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// This file has the sessions that work in a browser's own context, with its
// logins, in place of an isolated one: that of a profile, or of an attached browser.

func (c Config) attaches() bool { return c.Remote != nil && c.Remote.Attach }

func (c Config) usesOwnContext() bool { return c.Profile != "" || c.attaches() }

// checkStart vets Args, Profile and Remote.Attach against the other settings.
func (s *settings) checkStart() (err error) {
	hasPolicy := s.policy.LimitsPages() || s.policy.NeedsProxy()
	switch {
	case s.Remote != nil && (s.Profile != "" || len(s.Args) > 0):
		return fault.InvalidArgument.Errorf("a remote browser has its own profile and switches; leave out Profile and Args, or Remote")
	case s.attaches() && (s.Remote.Playwright || s.Remote.PerSession):
		return fault.InvalidArgument.Errorf("Remote.Attach is for one session in one running browser, so not for Remote.Playwright or Remote.PerSession")
	case s.attaches() && hasPolicy:
		return fault.PolicyUnenforceable.Errorf("an attached browser's tabs are already open and use its own network, " +
			"so AllowedDomains, DenyPrivateAddresses and Proxy cannot hold there; use a profile instead")
	case s.Profile != "":
		if s.Profile, err = filepath.Abs(s.Profile); err != nil {
			return fault.InvalidArgument.Errorf("Profile: %w", err)
		}
	}
	return chromium.CheckArgs(s.Args, hasPolicy)
}

// checkOwnContext refuses the options that a browser's own context cannot take.
func (s *settings) checkOwnContext(opts *SessionOptions) error {
	if s.Profile != "" && opts.State != nil {
		return fault.InvalidArgument.Errorf("State would overwrite the logins of the profile; leave one of them out")
	}
	if !s.attaches() {
		return nil
	}
	// Listing what does apply keeps a later option from being ignored.
	rest := *opts
	rest.Viewport, rest.NavigationTimeout, rest.Trace, rest.OnConsole, rest.OnClose = Size{}, 0, "", nil, nil
	rest.Record, rest.harness = "", nil
	for value, i := reflect.ValueOf(rest), 0; i < value.NumField(); i++ {
		field := value.Field(i)
		if empty := field.IsZero() || (field.Kind() == reflect.Map || field.Kind() == reflect.Slice) && field.Len() == 0; !empty {
			return fault.InvalidArgument.Errorf("%s does not apply with Remote.Attach, which leaves the browser as it is", value.Type().Field(i).Name)
		}
	}
	return nil
}

// checkProvider returns UNSUPPORTED for a setting that a provider would ignore.
func (c Config) checkProvider(p provider.Provider) error {
	var gap provider.Gap
	if _, able := p.(provider.ArgsLauncher); len(c.Args) > 0 && !able {
		gap = provider.BrowserArgs
	}
	if _, able := p.(provider.ProfileOpener); c.Profile != "" && !able {
		gap = provider.Profiles
	}
	if _, able := p.(provider.Attacher); c.attaches() && !able {
		gap = provider.Attaching
	}
	if gap == "" {
		return nil
	}
	return fault.Unsupported.Errorf("the %s provider cannot %w", p.Name(), gap)
}

// An ownBrowser is one session's hold on a profile or an attached browser. The browser
// starts only when the context is asked for, since a profile takes its proxy at the start.
type ownBrowser struct {
	launcher *launcher
	release  func() error
	running  provider.Browser // nil until then
}

func (l *launcher) holdOwn(ctx context.Context) (provider.Browser, error) {
	b := &ownBrowser{launcher: l}
	if l.attaches() {
		if !l.attached.CompareAndSwap(false, true) {
			return nil, fault.BrowserBusy.Errorf("another session is attached to the browser's tabs; close that first")
		}
		b.release = func() error { l.attached.Store(false); return nil }
		return b, nil
	}
	var err error
	if b.release, err = chromium.LockProfile(ctx, l.Profile); err != nil {
		return nil, err
	}
	// The proof starts the browser once more, because the profile's settings could choose a proxy too.
	bounded, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	if err := errors.Join(drive.ProveProxy(bounded, b, l.policy), b.stop()); err != nil {
		_ = b.release()
		return nil, l.launchError(ctx, bounded, err)
	}
	return b, nil
}

func (b *ownBrowser) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	return b.start(ctx, provider.ProfileOptions{Context: opts})
}

func (b *ownBrowser) NewInsecureContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	return b.start(ctx, provider.ProfileOptions{Context: opts, IgnoreHTTPSErrors: true})
}

func (b *ownBrowser) start(ctx context.Context, opts provider.ProfileOptions) (own provider.Context, err error) {
	l := b.launcher
	opts.Launch, opts.Args, opts.Dir = l.launchOptions(), l.Args, l.Profile
	opts.Launch.Confined = l.policy.NeedsProxy()
	// Open has checked the provider.
	if l.attaches() {
		b.running, own, err = l.provider.(provider.Attacher).Attach(ctx, opts.Launch, opts.Context)
	} else {
		b.running, own, err = l.provider.(provider.ProfileOpener).OpenProfile(ctx, opts)
	}
	if err != nil {
		b.running = nil
		return nil, l.launchError(context.WithoutCancel(ctx), ctx, err)
	}
	return own, nil
}

func (b *ownBrowser) Done() <-chan struct{} {
	if b.running == nil {
		return nil
	}
	return b.running.Done()
}

func (b *ownBrowser) stop() error {
	running := b.running
	if b.running = nil; running == nil {
		return nil
	}
	return running.Close()
}

// Close is called once, by the session.
func (b *ownBrowser) Close() (err error) {
	if b.running != nil {
		err = b.running.Close()
	}
	return errors.Join(err, b.release())
}
