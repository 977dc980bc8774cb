package playwright

import (
	"context"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
)

// Raw lends Playwright's page of the current tab to f, for what this library
// does not wrap. The policy does not cover what f does, and secrets are not
// hidden from it. f must not call s, or keep the page.
func Raw(ctx context.Context, s *browser.Session, f func(context.Context, pw.Page) error) error {
	return s.Raw(ctx, func(ctx context.Context, page provider.Page) error {
		t, ok := seam.As[*tab](page)
		if !ok {
			return fault.Unsupported.Errorf("the session is not the playwright provider's")
		}
		return f(ctx, t.page)
	})
}
