package action

import "github.com/browser/browser/internal/drive"

// A Traverse is a move through the history of the current tab.
type Traverse int

// The moves.
const (
	Back    Traverse = -1
	Reload  Traverse = 0
	Forward Traverse = 1
)

// Check implements [Action].
func (Traverse) Check() error { return nil }

// Redacted implements [Action].
func (t Traverse) Redacted(*Scope) Step {
	return Step{Action: map[Traverse]string{Back: "back", Reload: "reload", Forward: "forward"}[t]}
}

// Plan implements [Action].
func (t Traverse) Plan(*Scope) (*drive.Action, error) { return drive.Traverse(int(t)), nil }
