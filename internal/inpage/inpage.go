// Package inpage holds the JavaScript that runs in pages, and calls it.
//
// The files under isolated/ share one scope and run in a world that the page
// cannot see. Those under page/ run in the page's own world.
package inpage

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/browser/browser/provider"
)

// Args are the options of a method.
type Args map[string]any

// A Refusal is the script's reason not to do something.
type Refusal struct {
	Kind   RefusalKind
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// A RefusalKind says what the caller can do about a [Refusal].
type RefusalKind string

// The kinds of refusal.
const (
	Gone    RefusalKind = "gone"    // the ref no longer holds
	Blocked RefusalKind = "blocked" // the element cannot be used, which may pass
	Refused RefusalKind = "refused" // the element cannot be used in that way
	Invalid RefusalKind = "invalid" // the caller's input is wrong
)

// Call calls a method of isolated/api.js. The error may be a [*Refusal].
func Call[T any](ctx context.Context, script provider.Script, method string, args Args, nodes ...provider.NodeID) (T, error) {
	var reply struct {
		Result  T
		Refusal *Refusal
	}
	if args == nil {
		args = Args{}
	}
	encoded, err := json.Marshal(args)
	if err != nil {
		return reply.Result, err
	}
	text, err := script.Call(ctx, method, string(encoded), nodes...)
	if err != nil {
		return reply.Result, err
	}
	if err := json.Unmarshal([]byte(text), &reply); err != nil {
		return reply.Result, fmt.Errorf("reading the result of %s: %w", method, err)
	}
	if reply.Refusal != nil {
		return reply.Result, reply.Refusal
	}
	return reply.Result, nil
}
