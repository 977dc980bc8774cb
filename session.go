package browser

import (
	"cmp"
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/provider"
)

// A Session is one owner's tabs, cookies and storage. It is safe for concurrent
// use; calls run in turn, and each call's context bounds that call only.
//
// If its state is lost, to a crash or to the limits in [Config], the next call
// starts afresh with the same options, and a note says so.
type Session session.Session

func (s *Session) engine() *session.Session { return (*session.Session)(s) }

// Viewport returns the size that the session's tabs open with.
func (s *Session) Viewport() Size {
	width, height := s.engine().Viewport()
	return Size{width, height}
}

// Notes returns, and clears, what the next snapshot would have noted. It is for
// callers of the methods that return no snapshot.
func (s *Session) Notes() []string { return s.engine().Notes() }

// Raw lends the provider's current tab to f, in the session's turn, and returns
// f's error as it is. It is for a provider's package to build its own Raw on.
//
// The policy does not cover what f does. f must not call the session, or keep the page.
func (s *Session) Raw(ctx context.Context, f func(context.Context, provider.Page) error) error {
	fromCallback, err := session.Read(ctx, s.engine(), "raw", func(ctx context.Context, w *drive.Window) (fromCallback, err error) {
		page, err := w.CurrentPage(ctx)
		if err != nil {
			return nil, err
		}
		return f(ctx, page), nil
	})
	return cmp.Or(err, fromCallback)
}

func convert[From, To any](from []From, as func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = as(item)
	}
	return to
}
