package action

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

// Evaluate runs a caller's JavaScript, in the frame of an element if there is a ref.
type Evaluate struct {
	Ref, Code string
	// Args, if there are any, are given to the function that Code is, after the element.
	Args []any
	// Use gets the value. If it is nil, that is a note.
	Use func(json.RawMessage)
}

// Check implements [Action].
func (e Evaluate) Check() error {
	_, err := e.withArgs()
	return err
}

// withArgs returns the code. Its arguments are a string for JSON.parse: as a literal, a key __proto__ would set a prototype.
func (e Evaluate) withArgs() (string, error) {
	if len(e.Args) == 0 {
		return e.Code, nil
	}
	data, err := json.Marshal(e.Args)
	if err != nil {
		return "", fault.InvalidArgument.Errorf("the arguments: %w", err)
	}
	quoted, _ := json.Marshal(string(data)) // cannot fail for a string
	first := ""
	if e.Ref != "" {
		first = "element, "
	}
	return fmt.Sprintf("(%s\n)(%s...JSON.parse(%s))", strings.TrimRight(e.Code, "; \t\r\n"), first, quoted), nil
}

// Redacted implements [Action].
func (e Evaluate) Redacted(*Scope) Step {
	code, _ := e.withArgs() // Check has the error
	return Step{Action: "evaluate", Ref: e.Ref, Expression: code}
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
	code, err := e.withArgs()
	return drive.Evaluate(code, e.Ref, e.Use), err
}

// Unmarshal stores the value of an [Evaluate] in what result points to. That may be nil.
func Unmarshal(value json.RawMessage, result any) error {
	if result == nil {
		return nil
	}
	// A null would leave a number or a struct as it is, and so pass for its zero.
	if to := reflect.TypeOf(result); string(value) == "null" &&
		!slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map}, to.Elem().Kind()) {
		return fault.EvaluateFailed.Errorf("the value is null or undefined, which a %v cannot hold; a pointer to one can", to.Elem())
	}
	if err := json.Unmarshal(value, result); err != nil {
		return fault.EvaluateFailed.Errorf("the value does not fit: %w", err)
	}
	return nil
}
