package action

import (
	"encoding/json"

	"github.com/browser/browser/internal/drive"
)

// Script runs JavaScript of this module's own, and so does not ask whether callers may. No step stands for it.
type Script struct {
	unchecked
	// Purpose names it in logs and traces, which leave out one that has none.
	Purpose string
	Code    string
}

// Redacted implements [Action].
func (s Script) Redacted(*Scope) Step { return Step{Action: s.Purpose} }

// Plan implements [Action].
func (s Script) Plan(*Scope) (*drive.Action, error) {
	return drive.Evaluate(s.Code, "", false, func(json.RawMessage) {}), nil
}
