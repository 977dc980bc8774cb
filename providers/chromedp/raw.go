package chromedp

import (
	"context"
	"sync/atomic"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
)

// A Target is the DevTools session of one tab.
type Target interface {
	// Call sends a command and decodes its result, unless result is nil.
	// Both may be cdproto's types, or anything else with the same JSON.
	Call(ctx context.Context, method string, params, result any) error
}

// Raw lends the DevTools session of the current tab to f, for what this library
// does not wrap. The policy does not cover what f does, and secrets are not
// hidden from it. f must not call s, and the target fails once f has returned.
func Raw(ctx context.Context, s *browser.Session, f func(context.Context, Target) error) error {
	return s.Raw(ctx, func(ctx context.Context, page provider.Page) error {
		t, ok := seam.As[*tab](page)
		if !ok {
			return fault.Unsupported.Errorf("the session is not the chromedp provider's")
		}
		lent := &loan{session: t.session}
		defer lent.over.Store(true)
		return f(ctx, lent)
	})
}

type loan struct {
	session *session
	over    atomic.Bool
}

func (l *loan) Call(ctx context.Context, method string, params, result any) error {
	if l.over.Load() {
		return fault.SessionClosed.Errorf("the target was lent only until Raw returned")
	}
	if params == nil {
		params = struct{}{}
	}
	return l.session.Call(ctx, method, params, result)
}
