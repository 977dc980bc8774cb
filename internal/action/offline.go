package action

import "github.com/browser/browser/internal/drive"

// Offline cuts the network off if it is true, and else restores it. No step stands for it.
type Offline bool

// Check implements [Action].
func (Offline) Check() error { return nil }

// Redacted implements [Action].
func (o Offline) Redacted(*Scope) Step {
	return Step{Action: map[Offline]string{true: "go offline", false: "go online"}[o]}
}

// Plan implements [Action].
func (o Offline) Plan(*Scope) (*drive.Action, error) { return drive.SetOffline(bool(o)), nil }
