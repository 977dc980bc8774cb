package browser

import (
	"context"

	"github.com/browser/browser/provider"
)

// Raw lends the provider's current tab to f, in the session's turn, and returns
// f's error as it is. It is for a provider's package to build its own Raw on.
//
// The policy does not cover what f does. f must not call the session, or keep the page.
func (s *Session) Raw(ctx context.Context, f func(context.Context, provider.Page) error) error {
	var fromCallback error
	if err := s.do(ctx, "raw", func(ctx context.Context) error {
		page, err := s.window.CurrentPage(ctx)
		if err == nil {
			fromCallback = f(ctx, page)
		}
		return err
	}); err != nil {
		return err
	}
	return fromCallback
}
