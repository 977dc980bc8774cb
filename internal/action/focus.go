package action

import (
	"context"

	"github.com/browser/browser/internal/drive"
)

// Focus gives an element the focus, or takes it away. It is for tests, and no step stands for it.
type Focus struct {
	unchecked
	Ref  string
	Away bool
}

// Redacted implements [Action].
func (f Focus) Redacted(*Scope) Step {
	if f.Away {
		return Step{Action: "blur", Ref: f.Ref}
	}
	return Step{Action: "focus", Ref: f.Ref}
}

// Plan implements [Action].
func (f Focus) Plan(*Scope) (*drive.Action, error) {
	return &drive.Action{Ref: f.Ref, NeedsRef: true, Send: func(ctx context.Context, r *drive.Run) error {
		return drive.UnsentIfGone(r.Doc.SetFocus(ctx, r.Element.Target, !f.Away))
	}}, nil
}
