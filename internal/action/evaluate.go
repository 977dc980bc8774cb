package action

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
)

// Evaluate runs a caller's JavaScript, in the frame of an element if there is a ref.
type Evaluate struct {
	Ref, Code string
	// Args, if there are any, are given to the function that Code is, after the element.
	Args []any
	// Whole says that Code is an expression, and that its value is refused if JSON would lose a part of it or the page did not load.
	Whole bool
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
	return fmt.Sprintf("(%s\n)(%s...JSON.parse(%s))", expression(e.Code), e.element(), quoted), nil
}

// element returns the first argument, if there is one.
func (e Evaluate) element() string {
	if e.Ref == "" {
		return ""
	}
	return "element, "
}

func expression(code string) string { return strings.TrimRight(code, "; \t\r\n") }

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
	if e.Whole {
		code = fmt.Sprintf("(%s)((%s\n), %s)", inpage.AsJSON, expression(code), e.element())
	}
	return drive.Evaluate(code, e.Ref, e.Whole, e.Use), err
}

// Unmarshal stores the value of an [Evaluate] in what result points to. That may be nil.
func Unmarshal(value json.RawMessage, result any) error {
	if result == nil {
		return nil
	}
	// A null would pass for a zero or an empty list.
	to := reflect.TypeOf(result).Elem()
	if string(value) == "null" && to.Kind() != reflect.Pointer && to.Kind() != reflect.Interface && to != reflect.TypeOf(value) {
		return fault.EvaluateFailed.Errorf("the value is null or undefined, which a %v cannot hold; a pointer to one can", to)
	}
	if err := json.Unmarshal(value, result); err != nil {
		return fault.EvaluateFailed.Errorf("the value does not fit: %w", err)
	}
	return nil
}
