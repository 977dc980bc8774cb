package inpage

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/browser/browser/provider"
)

// A Client calls the script in one document. It has a method for each of
// isolated/api.js, whose names and JSON go no further than this package.
// Any method's error may be a [*Refusal].
type Client struct {
	Actor
	Typist
	Reader
}

// An Actor is the part of a [Client] that actions use.
type Actor struct{ script provider.Script }

// A Typist is the part of a [Client] that enters and selects text.
type Typist struct{ script provider.Script }

// A Reader is the part of a [Client] that changes nothing.
type Reader struct{ script provider.Script }

// NewClient returns the client of a script that was made from [Source].
func NewClient(script provider.Script) Client {
	return Client{Actor{script}, Typist{script}, Reader{script}}
}

// A Target is an element, with what its ref promised. The script refuses one that has become something else.
type Target struct {
	ID   int    `json:"id"`
	Role string `json:"role"`
	Name string `json:"name"`
}

// A Refusal is the script's reason not to do something.
type Refusal struct {
	Kind   RefusalKind
	Reason string
	// Hover, if not nil, is where the mouse may bring the element out, in the document's viewport.
	Hover *provider.Point
	// Now, if not nil, is what an element has become that is no longer what its ref promised.
	Now *struct{ Role, Name string }
}

func (r *Refusal) Error() string { return r.Reason }

// MayPass reports whether the same call may succeed a little later.
func (r *Refusal) MayPass() bool { return r.Kind == Blocked || r.Kind == Covered }

// A RefusalKind says what the caller can do about a [Refusal].
type RefusalKind string

// The kinds of refusal.
const (
	Gone    RefusalKind = "gone"    // the ref no longer holds
	Blocked RefusalKind = "blocked" // the element cannot be used just now
	Covered RefusalKind = "covered" // another element is in front of it
	Refused RefusalKind = "refused" // the element cannot be used in that way
	Invalid RefusalKind = "invalid" // the caller's input is wrong
	Lacking RefusalKind = "lacking" // it is wrong unless the page is yet to add an option
)

// args are the options of a method.
type args map[string]any

// call calls a method that returns JSON.
func call[T any](ctx context.Context, script provider.Script, method string, options args, nodes ...provider.NodeID) (T, error) {
	var reply struct {
		Result  T
		Refusal *Refusal
	}
	if options == nil {
		options = args{}
	}
	encoded, err := json.Marshal(options)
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

// do calls a method that has no result.
func do(ctx context.Context, script provider.Script, method string, options args, nodes ...provider.NodeID) error {
	_, err := call[any](ctx, script, method, options, nodes...)
	return err
}

// inspect calls a method that returns the elements of some nodes.
func inspect(ctx context.Context, script provider.Script, nodes []int) ([]provider.Element, error) {
	encoded, _ := json.Marshal(nodes) // cannot fail for numbers
	return script.Inspect(ctx, "elements", string(encoded))
}
