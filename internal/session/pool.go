// Package session is the engine behind package browser: the pool of sessions, the
// browser that they run in, a session's life, and the one way to run an action.
package session

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// dormantLimit bounds how many closed sessions are remembered so that their
// owners can be told what they lost.
const dormantLimit = 10_000

const (
	// thinkingTime is how long after a call a session's owner is likely to be working out the next.
	thinkingTime = 30 * time.Second
	// newcomerPatience is how long a newcomer spares such a session. MCP clients give up on a call after a minute.
	newcomerPatience = 10 * time.Second
)

var errClosed = fault.SessionClosed.Errorf("the session or its browser has been closed; get a new session")

// Config is a browser.Config that has been checked, with its defaults filled in.
type Config struct {
	Launch provider.LaunchOptions
	// PerSession gives each session its own connection.
	PerSession bool

	LaunchTimeout, ActionTimeout, IdleTimeout time.Duration
	MaxSessions                               int

	Budget        refs.Budget
	Diff, Compact bool
	// Answer, if not nil, is the answer to every confirm and prompt dialog.
	Answer *bool

	Policy           *egress.Policy
	Vault            *secrets.Vault
	AllowEvaluate    bool
	UploadDirs       []string
	DownloadDir      string
	MaxDownloadBytes int64

	Logger *slog.Logger
}

// A Pool gives each owner a session. It is safe for concurrent use.
type Pool struct {
	*Config
	gaps      seam.Refusals
	launcher  *launcher
	alive     context.Context
	stop      context.CancelFunc
	close     func() error
	clipboard drive.Clipboard

	mu       sync.Mutex
	sessions map[string]*Session
	open     map[*Session]bool // those that hold one of the MaxSessions places
	freed    chan struct{}     // closed and replaced when a session goes idle or closes
}

// Open starts a browser, unless each session is to have its own.
func Open(ctx context.Context, cfg Config, from provider.Provider) (*Pool, error) {
	p := newPool(&cfg, from)
	for _, ability := range seam.Wanted(cfg.Launch) {
		if refusal := p.gaps[ability]; refusal != nil {
			return nil, errors.Join(fault.Cannot(from.Name(), refusal), p.Close())
		}
	}
	if _, able := seam.As[provider.Able](from); !able && cfg.attaches() && cfg.Policy.LimitsPages() {
		return nil, errors.Join(fault.PolicyUnenforceable.Errorf("the provider %s may not keep an attached browser to AllowedDomains", from.Name()), p.Close())
	}
	if !p.launcher.perSession() {
		b, err := p.launcher.connect(ctx)
		if err != nil {
			return nil, errors.Join(err, p.Close())
		}
		_ = p.launcher.disconnect(b) // which keeps it for the first session
	}
	return p, nil
}

func newPool(cfg *Config, from provider.Provider) *Pool {
	gaps := seam.RefusalsOf(from, cfg.Launch)
	p := &Pool{
		Config: cfg, gaps: gaps, launcher: newLauncher(cfg, from, gaps),
		sessions: map[string]*Session{}, open: map[*Session]bool{}, freed: make(chan struct{}),
	}
	p.alive, p.stop = context.WithCancel(context.Background())
	p.close = sync.OnceValue(func() error {
		p.mu.Lock()
		p.stop()
		open := slices.Collect(maps.Keys(p.open))
		p.mu.Unlock()
		// The contexts go with the browser or their connection, which is quicker.
		errs := make([]error, len(open))
		var closing sync.WaitGroup
		for i, s := range open {
			closing.Go(func() { errs[i] = s.close(p.alive) })
		}
		closing.Wait()
		return errors.Join(append(errs, p.launcher.close())...)
	})
	return p
}

// Session returns the owner's session. If there is none, it asks for the options and opens one.
func (p *Pool) Session(ctx context.Context, owner string, options func() (Options, error)) (*Session, error) {
	p.mu.Lock()
	s, known := p.sessions[owner]
	var err error
	if !known {
		if s, err = newSession(p, owner, options); err == nil {
			p.sessions[owner] = s
			p.forgetDormant()
		}
	}
	p.mu.Unlock()
	switch {
	case err != nil:
		return nil, err
	case p.alive.Err() != nil:
		return nil, errClosed
	case known:
		return s, nil
	}
	if err := s.begin(ctx); err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		// Another caller may have got the session meanwhile, and be opening it.
		if p.sessions[owner] == s && !p.open[s] && s.turn.TryAcquire(1) {
			s.stop()
			delete(p.sessions, owner)
			s.turn.Release(1)
		}
		return nil, err
	}
	return s, nil
}

// Release closes the owner's session, if there is one.
func (p *Pool) Release(ctx context.Context, owner string) error {
	p.mu.Lock()
	s := p.sessions[owner]
	delete(p.sessions, owner)
	p.mu.Unlock()
	if s == nil {
		return nil
	}
	// A release that stopped halfway would leave the context open for good.
	return s.close(context.WithoutCancel(ctx))
}

// Close ends every session and the browser.
func (p *Pool) Close() error { return p.close() }

// admit gives s a place. At the limit it takes that of the least recently used
// idle session, or waits for one. For a while it spares those that were just used.
func (p *Pool) admit(ctx context.Context, s *Session) error {
	patience := newcomerPatience
	if deadline, ok := ctx.Deadline(); ok {
		patience = min(patience, time.Until(deadline)/2) // leaves time for the call itself
	}
	spareUntil := time.Now().Add(patience)
	for {
		p.mu.Lock()
		if p.alive.Err() != nil {
			p.mu.Unlock()
			return errClosed
		}
		if p.MaxSessions == 0 || len(p.open) < p.MaxSessions {
			if p.open[s] = true; len(p.open) > 1 && !p.launcher.perSession() && !p.launcher.apart && p.gaps[provider.SeparateFocus] != nil {
				s.log.Warn("sessions may disturb each other", "cannot", provider.SeparateFocus)
			}
			p.mu.Unlock()
			return nil
		}
		victim, retry := p.takeIdle(spareUntil)
		freed := p.freed
		p.mu.Unlock()

		if victim != nil {
			victim.suspend(ctx, fmt.Sprintf("it was closed to make room (MaxSessions is %d)", p.MaxSessions))
			victim.turn.Release(1)
			continue
		}
		select {
		case <-freed:
		case <-retry:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// takeIdle takes the turn of the least recently used session that is not in a
// call. If that is still to be spared, retry fires when it no longer is.
func (p *Pool) takeIdle(spareUntil time.Time) (victim *Session, retry <-chan time.Time) {
	for _, s := range slices.SortedFunc(maps.Keys(p.open), byLastUse) {
		if wait := min(time.Until(spareUntil), thinkingTime-time.Since(s.lastUsed)); wait > 0 {
			return nil, time.After(wait)
		}
		if s.takeIfIdle() {
			return s, nil
		}
	}
	return nil, nil
}

func byLastUse(a, b *Session) int { return a.lastUsed.Compare(b.lastUsed) }

func (p *Pool) forgetDormant() {
	if len(p.sessions)-len(p.open) <= dormantLimit {
		return
	}
	for _, s := range slices.SortedFunc(maps.Values(p.sessions), byLastUse)[:dormantLimit/10] {
		if !p.open[s] && s.takeIfIdle() {
			s.stop()
			delete(p.sessions, s.owner)
			s.turn.Release(1)
		}
	}
}

// vacate gives up the place of s.
func (p *Pool) vacate(s *Session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.open, s)
	if s.idle != nil {
		s.idle.Stop()
	}
	p.wake()
}

// rest ends a call on s: it gives up the turn, and starts the idle timer.
func (p *Pool) rest(s *Session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.lastUsed = time.Now()
	if s.idle != nil {
		s.idle.Stop()
	}
	if p.IdleTimeout > 0 && p.open[s] {
		s.idle = time.AfterFunc(p.IdleTimeout, func() { p.expire(s) })
	}
	s.turn.Release(1)
	p.wake()
}

func (p *Pool) expire(s *Session) {
	p.mu.Lock()
	due := time.Since(s.lastUsed) >= p.IdleTimeout && s.takeIfIdle()
	p.mu.Unlock()
	if due {
		s.suspend(p.alive, fmt.Sprintf("it was idle for %v", p.IdleTimeout))
		s.turn.Release(1)
	}
}

func (p *Pool) wake() {
	close(p.freed)
	p.freed = make(chan struct{})
}
