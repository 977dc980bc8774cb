package browser

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

// Evaluate runs JavaScript in the page as a browser's console does, statements and
// await included, and returns the last value as JSON. A promise is awaited, and
// a function is called. It needs [Config.AllowEvaluate].
func (s *Session) Evaluate(ctx context.Context, expression string) (json.RawMessage, error) {
	return s.EvaluateOn(ctx, "", expression)
}

// EvaluateOn is like [Session.Evaluate], in the frame of an element. The code has
// that as the variable element, and a function gets it as its argument.
func (s *Session) EvaluateOn(ctx context.Context, ref, code string) (value json.RawMessage, err error) {
	action, err := s.evaluation(Step{Ref: ref, Expression: code}, func(result json.RawMessage) { value = result })
	if err == nil {
		err = s.do(ctx, "evaluate", func(ctx context.Context) error {
			return s.recording(ctx, Step{Action: "evaluate", Ref: ref, Expression: code}, func() error { return s.window.Run(ctx, action) })
		})
	}
	if err != nil {
		return nil, err
	}
	return value, nil
}

// As a step it returns a view, so its value is a note.
func init() {
	verbs["evaluate"] = verb{plan: func(s *Session, step Step) (*drive.Action, error) {
		return s.evaluation(step, func(value json.RawMessage) { s.options.Notes.Addf("evaluate gave %s", value) })
	}}
}

func (s *Session) evaluation(step Step, use func(json.RawMessage)) (*drive.Action, error) {
	if !s.pool.AllowEvaluate {
		return nil, fault.EvaluateDisabled.Errorf("running JavaScript is off; use snapshot, find or read, or set AllowEvaluate (--allow-evaluate)")
	}
	if strings.TrimSpace(step.Expression) == "" {
		return nil, fault.InvalidArgument.Errorf("give a JavaScript expression")
	}
	return drive.Evaluate(step.Expression, step.Ref, use), nil
}
