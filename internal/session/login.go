package session

import (
	"context"

	"github.com/browser/browser/internal/drive"
)

// Login returns the session's.
func (s *Session) Login(ctx context.Context) (*drive.Login, error) {
	return Read(ctx, s, "state", func(ctx context.Context, w *drive.Window) (*drive.Login, error) { return w.Login(ctx) })
}

// finalLogin returns that of a window that is about to close, or nil if that is lost.
func (s *Session) finalLogin(ctx context.Context) *drive.Login {
	if isDead(s.browser) {
		return nil
	}
	login, err := s.window.FinalLogin(ctx)
	if err != nil {
		s.log.Warn("login state lost", "error", s.options.Secrets.Mask(err.Error()))
	}
	return login
}
