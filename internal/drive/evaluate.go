package drive

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// valueLimit bounds the JSON that an expression may return.
const valueLimit = 4 << 20

// Evaluate returns the action that runs an expression in the page's own world, and stores its value.
func Evaluate(expression string, value *json.RawMessage) *Action {
	return &Action{manner: manner{needsAnswer: true}, Send: func(ctx context.Context, r *Run) error {
		opts := r.w.opts
		// A promise that never settles is no frozen page, so this has a limit of its own.
		limit := opts.freezeLimit() - time.Second
		bounded, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		var result json.RawMessage
		err := r.Input(bounded, func(ctx context.Context, page provider.Page) (err error) {
			result, err = page.Evaluate(ctx, expression)
			return err
		})
		var thrown provider.ScriptError
		switch {
		case errors.As(err, &thrown):
			return fault.EvaluateFailed.Errorf("%s", opts.Notes.Quote(string(thrown)))
		case errors.Is(err, provider.ErrDocumentGone):
			return fault.EvaluateFailed.Errorf("the page navigated before the expression had a value")
		case err != nil && ctx.Err() == nil && bounded.Err() != nil:
			r.w.events.obey(r.tab.StopScript(tabs.MainFrame, "the expression was stopped"))
			return fault.ActionTimeout.Errorf("the expression had no value after %v", limit)
		case len(result) > valueLimit:
			return fault.EvaluateFailed.Errorf("the value has %d bytes of JSON, and the limit is %d; return less", len(result), valueLimit)
		}
		*value = opts.Secrets.MaskJSON(result)
		return err
	}}
}
