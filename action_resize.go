package browser

import (
	"context"

	"github.com/browser/browser/internal/drive"
)

// Resize sets the viewport of the current tab.
func (s *Session) Resize(ctx context.Context, size Size) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "resize", Width: size.Width, Height: size.Height})
}

func init() {
	verbs["resize"] = verb{
		check: func(step Step) error { return Size{step.Width, step.Height}.check() },
		plan: func(_ *Session, step Step) (*drive.Action, error) {
			return &drive.Action{Send: func(ctx context.Context, r *drive.Run) error { return r.Resize(ctx, step.Width, step.Height) }}, nil
		},
	}
}
