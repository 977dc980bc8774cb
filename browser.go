package browser

import (
	"context"
	"fmt"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/provider"
)

// A Browser gives each owner an isolated session. It is safe for concurrent use.
type Browser interface {
	// Session returns the owner's session, and opens it if there is none.
	// The options, which may be nil, apply only then.
	Session(ctx context.Context, owner string, opts *SessionOptions) (*Session, error)
	// Release closes the owner's session, if there is one, and ends any call on it.
	// The owner's next session starts afresh.
	Release(ctx context.Context, owner string) error
	// Close ends every session and the browser. It leaves no process or temporary file.
	Close() error
}

// Open starts a browser with the provider that cfg names, or else with the only
// one that can run on this machine. The context bounds the start only.
func Open(ctx context.Context, cfg Config, providers ...provider.Provider) (Browser, error) {
	engineConfig, err := cfg.resolve()
	if err != nil {
		return nil, err
	}
	chosen, err := choose(cfg, providers)
	if err != nil {
		return nil, err
	}
	sessions, err := session.Open(ctx, engineConfig, chosen)
	if err != nil {
		return nil, err
	}
	return &pool{sessions, cfg.withDefaults()}, nil
}

// A pool implements Browser.
type pool struct {
	sessions *session.Pool
	config   Config
}

func (p *pool) Session(ctx context.Context, owner string, opts *SessionOptions) (*Session, error) {
	s, err := p.sessions.Session(ctx, owner, func() (session.Options, error) { return opts.resolve(p.config) })
	return (*Session)(s), err
}

func (p *pool) Release(ctx context.Context, owner string) error {
	return p.sessions.Release(ctx, owner)
}

func (p *pool) Close() error { return p.sessions.Close() }

func choose(cfg Config, providers []provider.Provider) (provider.Provider, error) {
	var usable []provider.Provider
	var names, usableNames, reasons []string
	for _, p := range providers {
		names = append(names, p.Name())
		if cfg.Provider != "" && cfg.Provider != p.Name() {
			continue
		}
		err := checkRequirements(cfg, p)
		switch {
		case cfg.Provider != "" || len(providers) == 1:
			return p, err
		case err != nil:
			reasons = append(reasons, fmt.Sprintf("%s: %v", p.Name(), err))
		default:
			usable, usableNames = append(usable, p), append(usableNames, p.Name())
		}
	}
	switch {
	case len(providers) == 0:
		return nil, fault.NoProvider.Errorf("give Open a provider, such as chromedp.Provider()")
	case cfg.Provider != "":
		return nil, fault.ProviderMissing.Errorf("there is no provider %q; use one of %s", cfg.Provider, strings.Join(names, ", "))
	case len(usable) == 0:
		return nil, fault.NoProvider.Errorf("none can run here (%s)", strings.Join(reasons, "; "))
	case len(usable) > 1:
		return nil, fault.AmbiguousProvider.Errorf("set Config.Provider to one of %s", strings.Join(usableNames, ", "))
	}
	return usable[0], nil
}

func checkRequirements(cfg Config, p provider.Provider) error {
	for _, need := range cfg.Requirements(p) {
		if _, err := need.Probe(); err != nil {
			code := fault.ProviderUnavailable
			if seam.IsBrowser(need) {
				code = fault.NoBrowser
			}
			return code.Errorf("%s: %w; %s", need.Tool, err, need.Remedy)
		}
	}
	return nil
}
