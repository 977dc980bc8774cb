package session

import (
	"context"
	"fmt"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/provider"
)

// A Login is what keeps a user logged in.
type Login struct {
	*provider.State
	Databases drive.Databases
}

// Login returns the session's.
func (s *Session) Login(ctx context.Context) (*Login, error) {
	return Read(ctx, s, "state", func(ctx context.Context, w *drive.Window) (*Login, error) {
		stored, err := w.State(ctx)
		if err != nil {
			return nil, err
		}
		return s.loginWith(ctx, stored), ctx.Err()
	})
}

// finalLogin returns that of a window that is about to close, or nil if that is lost.
func (s *Session) finalLogin(ctx context.Context) *Login {
	if isDead(s.browser) {
		return nil
	}
	stored, err := s.window.FinalState(ctx)
	if err != nil {
		s.log.Warn("login state lost", "error", s.pool.Vault.Mask(err.Error()))
		return nil
	}
	return s.loginWith(ctx, stored)
}

func (s *Session) loginWith(ctx context.Context, stored *provider.State) *Login {
	databases := s.window.Databases(ctx)
	if s.window.MayLackPartitions(stored.Cookies) {
		databases.Omitted = append(databases.Omitted, fmt.Sprintf("the partitions of its cookies, which the %s provider cannot save", s.options.Provider))
	}
	for _, what := range databases.Omitted {
		s.log.Warn("login state incomplete", "without", what)
	}
	return &Login{stored, databases}
}
