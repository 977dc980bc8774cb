package drive

import (
	"cmp"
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

// Evaluate returns the action that runs code in the page's own world, on the
// element of ref unless that is empty, and hands its value to use. If it is whole, the code is a call
// of inpage.AsJSON, and the browser's error page will not do.
func Evaluate(code, ref string, whole bool, use func(json.RawMessage)) *Action {
	evaluate := func(ctx context.Context, page provider.Page) (json.RawMessage, error) {
		return page.Evaluate(ctx, code)
	}
	action := &Action{Ref: ref, manner: manner{needsAnswer: true}}
	action.Aim = func(ctx context.Context, r *Run) error {
		if r.Element == nil {
			return nil
		}
		evaluator, err := Capability[provider.ElementEvaluator](r, provider.ElementEvaluation)
		if err = cmp.Or(err, r.Doc.Check(ctx, r.Element.Target)); err != nil {
			return err
		}
		node, err := r.Doc.NodeID(ctx, r.Element.Target)
		evaluate = func(ctx context.Context, _ provider.Page) (json.RawMessage, error) {
			frame, err := r.Doc.FrameID(ctx)
			if err != nil {
				return nil, err
			}
			return evaluator.EvaluateOn(ctx, frame, node, code)
		}
		return err
	}
	action.Send = func(ctx context.Context, r *Run) error {
		opts := r.w.opts
		if err := opts.loadFailure(r.tab); whole && err != nil {
			return err
		}
		// A promise that never settles is no frozen page, so this has a limit of its own.
		limit := opts.freezeLimit() - time.Second
		bounded, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		var result json.RawMessage
		err := r.Input(bounded, func(ctx context.Context, page provider.Page) (err error) {
			if result, err = evaluate(ctx, page); err == nil && whole {
				result, err = unquoted(result)
			}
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
		if err == nil {
			use(opts.Secrets.MaskJSON(result))
		}
		return err
	}
	return action
}

// unquoted returns the JSON that a string of JSON holds.
func unquoted(quoted json.RawMessage) (json.RawMessage, error) {
	var text string
	if json.Unmarshal(quoted, &text) != nil {
		return nil, provider.ScriptError("the value cannot be written as JSON")
	}
	return json.RawMessage(text), nil
}
