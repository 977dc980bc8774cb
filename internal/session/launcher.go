package session

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
)

// A launcher keeps the shared browser running, or gets one for each session.
type launcher struct {
	*Config
	provider provider.Provider

	turn   *semaphore.Weighted // guards shared, and unlike a mutex can be given up on
	shared provider.Browser

	apart  bool // sessions would take the focus from each other, so each has a browser to itself
	spares spares

	// starts has a place for each core. A crowd of browsers that start at once would all miss their limit.
	starts *semaphore.Weighted

	attached atomic.Bool // a session has the remote browser's own tabs
}

func newLauncher(cfg *Config, from provider.Provider, gaps seam.Refusals) *launcher {
	return &launcher{
		Config: cfg, provider: from, turn: semaphore.NewWeighted(1), starts: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
		apart: gaps[provider.SeparateFocus] != nil && (cfg.Launch.Remote == nil || cfg.hires()),
	}
}

func (l *launcher) perSession() bool {
	return l.usesOwnContext() || l.PerSession
}

// connect returns a running browser, which the caller gives back to disconnect.
func (l *launcher) connect(ctx context.Context) (provider.Browser, error) {
	if l.usesOwnContext() {
		return l.holdOwn(ctx)
	}
	if l.perSession() {
		return l.launch(ctx)
	}
	if l.apart {
		if spare := l.spares.take(); spare != nil {
			return spare, nil
		}
		return l.launch(ctx)
	}
	if err := l.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer l.turn.Release(1)
	if l.shared != nil && isDead(l.shared) {
		l.Logger.Warn("browser lost")
		_ = l.shared.Close() // the next start clears what this leaves
		l.shared = nil
	}
	var err error
	if l.shared == nil {
		l.shared, err = l.launch(ctx)
	}
	return l.shared, err
}

func (l *launcher) disconnect(b provider.Browser) error {
	if l.perSession() {
		return b.Close()
	}
	if l.apart {
		l.spares.keep(b)
	}
	return nil
}

func (l *launcher) launch(ctx context.Context) (provider.Browser, error) {
	if l.Launch.Remote == nil {
		if err := l.starts.Acquire(ctx, 1); err != nil {
			return nil, canceled(ctx)
		}
		defer l.starts.Release(1)
	}
	bounded, cancel := context.WithTimeout(ctx, l.LaunchTimeout)
	defer cancel()
	began := time.Now()
	b, err := seam.Launch(bounded, l.provider, l.Launch)
	if err == nil {
		if err = drive.ProveProxy(bounded, b, l.Policy); err != nil {
			_ = b.Close()
		}
	}
	if err != nil {
		return nil, l.launchError(ctx, bounded, err)
	}
	l.Logger.Info("browser started", "provider", l.provider.Name(), "took", time.Since(began))
	if l.hires() {
		return hiredBrowser{b}, nil
	}
	return b, nil
}

func (c *Config) hires() bool { return c.Launch.Remote != nil && c.Launch.Remote.WebDriver }

// A hiredBrowser is a WebDriver server's.
type hiredBrowser struct{ provider.Browser }

// Close does not complain that a session cannot be deleted if that has died with its node.
func (b hiredBrowser) Close() error {
	wasDead := isDead(b)
	if err := b.Browser.Close(); !wasDead {
		return err
	}
	return nil
}

// launchError gives a failed start its code. Bounded is the caller's ctx with the launch's own limit.
func (l *launcher) launchError(ctx, bounded context.Context, err error) error {
	cause := line.Flatten(err.Error())
	if l.Launch.Remote != nil {
		cause = secrets.HideRemote(cause, l.Launch.Remote)
	}
	switch {
	case ctx.Err() != nil:
		return canceled(ctx)
	case fault.Of(err) != "":
		return err
	case errors.Is(err, provider.ErrUnconfined):
		return fault.PolicyUnenforceable.Errorf("%w, or set ResourceDomains to \"*\" to limit navigation only", err)
	case errors.Is(err, provider.ErrBusy):
		return fault.BrowserBusy.Errorf("%w; nothing was done, so try again shortly", err)
	case bounded.Err() != nil && l.hires():
		return fault.LaunchFailed.Errorf("the WebDriver server gave no browser in %v; check that a node matches the capabilities, or raise LaunchTimeout (--launch-timeout)", l.LaunchTimeout)
	case l.hires():
		return fault.LaunchFailed.Errorf("the WebDriver server gave no browser: %s; check its URL and credentials, and that Executable and Args suit its machine", cause)
	case bounded.Err() != nil:
		return fault.LaunchFailed.Errorf("the browser did not answer in %v; run `browserctl doctor`, or raise LaunchTimeout (--launch-timeout)", l.LaunchTimeout)
	case l.Launch.Remote != nil:
		return fault.LaunchFailed.Errorf("cannot connect to the remote browser: %s; check its URL and token, and for a Selenium Grid set Remote.WebDriver (--remote-webdriver)", cause)
	case errors.Is(err, chromium.ErrSandbox):
		return fault.LaunchFailed.Errorf("%s; allow user namespaces, or set NoSandbox (--no-sandbox)", cause)
	}
	return fault.LaunchFailed.Errorf("%s; run `browserctl doctor`", cause)
}

func (l *launcher) close() error {
	_ = l.turn.Acquire(context.Background(), 1)
	defer l.turn.Release(1)
	if l.shared == nil {
		return l.spares.close()
	}
	return l.shared.Close()
}

func isDead(b provider.Browser) bool {
	select {
	case <-b.Done():
		return true
	default:
		return false
	}
}
