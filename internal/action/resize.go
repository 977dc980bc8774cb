package action

import (
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

// sideLimit bounds a viewport.
const sideLimit = 10_000

// Resize sets the viewport of the current tab.
type Resize struct{ Width, Height int }

// Check implements [Action].
func (to Resize) Check() error {
	if min(to.Width, to.Height) < 1 || max(to.Width, to.Height) > sideLimit {
		return fault.InvalidArgument.Errorf("a viewport of %d by %d: each side must be from 1 to %d", to.Width, to.Height, sideLimit)
	}
	return nil
}

// Redacted implements [Action].
func (to Resize) Redacted(*Scope) Step {
	return Step{Action: "resize", Width: to.Width, Height: to.Height}
}

// Plan implements [Action].
func (to Resize) Plan(*Scope) (*drive.Action, error) {
	return &drive.Action{Send: func(ctx context.Context, r *drive.Run) error { return r.Resize(ctx, to.Width, to.Height) }}, nil
}
