package browser

import "context"

// PDF prints the current tab with its print styles and backgrounds, on the paper
// that its CSS asks for, or else on Letter. Secrets are not hidden in it.
func (s *Session) PDF(ctx context.Context) ([]byte, error) {
	return get(ctx, s, "pdf", func(ctx context.Context) ([]byte, error) { return s.window.PDF(ctx) })
}
