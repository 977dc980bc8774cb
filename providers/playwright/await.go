package playwright

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// awaitOrUndo bounds a call of playwright-go, which takes no context. If ctx
// ends first, the call goes on until the browser answers or closes, and what it
// then returns is given to undo.
func awaitOrUndo[T any](ctx context.Context, call func() (T, error), undo func(T)) (T, error) {
	type result struct {
		value T
		err   error
	}
	var none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	done := make(chan result)
	go func() {
		value, err := call()
		select {
		case done <- result{value, err}:
		case <-ctx.Done():
			if err == nil {
				undo(value)
			}
		}
	}()
	select {
	case r := <-done:
		return r.value, translate(r.err)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func await[T any](ctx context.Context, call func() (T, error)) (T, error) {
	return awaitOrUndo(ctx, call, func(T) {})
}

func do(ctx context.Context, call func() error) error {
	_, err := await(ctx, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

// translate makes Playwright's errors the provider interface's.
func translate(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, pw.ErrTargetClosed) || slices.ContainsFunc(
		[]string{"Connection closed", "has been closed", "could not send message", "Session closed", " crashed"},
		func(text string) bool { return strings.Contains(err.Error(), text) },
	) {
		return fmt.Errorf("%w: %w", provider.ErrClosed, err)
	}
	return err
}

// A session implements devtools.Session.
type session struct{ pw.CDPSession }

func (s session) Call(ctx context.Context, method string, params, result any) error {
	var fields map[string]any
	if err := recode(params, &fields); err != nil {
		return err
	}
	reply, err := await(ctx, func() (any, error) { return s.Send(method, fields) })
	if err != nil || result == nil {
		return err
	}
	// The order of an object's keys is lost on its way here. Sorted, it is at least the same each time.
	if method == "Runtime.callFunctionOn" && fields["returnByValue"] == true {
		var data bytes.Buffer
		encoder := json.NewEncoder(&data)
		encoder.SetEscapeHTML(false)
		return errors.Join(encoder.Encode(reply), devtools.Decode(data.Bytes(), result))
	}
	return recode(reply, result)
}

// listen passes on every event. Playwright calls handle on its only reader, so it must not block.
func (s session) listen(handle func(devtools.Message)) {
	s.On("event", func(event map[string]any) {
		method, _ := event["method"].(string)
		if params, err := devtools.Encode(event["params"]); err == nil {
			handle(devtools.Message{Method: method, Params: params})
		}
	})
}

func recode(from, to any) error {
	data, err := devtools.Encode(from)
	if err != nil {
		return err
	}
	return devtools.Decode(data, to)
}
