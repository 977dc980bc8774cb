package action

import (
	"encoding/json"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

// Evaluate runs a caller's JavaScript, in the frame of an element if there is a ref.
type Evaluate struct {
	unchecked
	Ref, Code string
	// Use gets the value. If it is nil, that is a note.
	Use func(json.RawMessage)
}

// Redacted implements [Action].
func (e Evaluate) Redacted(*Scope) Step {
	return Step{Action: "evaluate", Ref: e.Ref, Expression: e.Code}
}

// Plan implements [Action].
func (e Evaluate) Plan(s *Scope) (*drive.Action, error) {
	if !s.AllowEvaluate {
		return nil, fault.EvaluateDisabled.Errorf("running JavaScript is off; use snapshot, find or read, or set AllowEvaluate (--allow-evaluate)")
	}
	if strings.TrimSpace(e.Code) == "" {
		return nil, fault.InvalidArgument.Errorf("give a JavaScript expression")
	}
	if e.Use == nil {
		e.Use = func(value json.RawMessage) { s.Notes.Addf("evaluate gave %s", value) }
	}
	return drive.Evaluate(e.Code, e.Ref, e.Use), nil
}
