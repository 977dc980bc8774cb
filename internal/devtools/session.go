// Package devtools is the Chrome DevTools Protocol code that both providers
// need, because Playwright's API has no word for it: isolated worlds, event
// listeners, closed shadow roots, the early steps of a navigation, stopping a
// stuck script, vetting each hop of a redirect, the size of a download, and
// the whole key of a partitioned cookie.
package devtools

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
)

// A Session is a connection to one target. Values must be comparable.
type Session interface {
	// Call sends a command and decodes its result, unless result is nil. If the
	// target is gone, the error wraps provider.ErrClosed.
	Call(ctx context.Context, method string, params, result any) error
}

// Call runs a command and returns its result.
func Call[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) (R, error) {
	var result R
	err := s.Call(ctx, command.Method, params, &result)
	return result, err
}

// Do runs a command whose result is of no interest.
func Do[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) error {
	return s.Call(ctx, command.Method, params, nil)
}

// A Command is a command that is yet to be sent.
type Command struct {
	Method string
	Params any
}

// With pairs a command with its parameters.
func With[P, R any](command cdp.Command[P, R], params P) Command {
	return Command{command.Method, params}
}

// Pages put half a surrogate pair into any string that the browser passes on.
var lenient = jsonv2.AllowInvalidUTF8(true)

// Encode returns the JSON of a protocol value.
func Encode(value any) ([]byte, error) { return jsonv2.Marshal(value, lenient) }

// Decode parses the JSON of a protocol value.
func Decode(data []byte, value any) error { return jsonv2.Unmarshal(data, value, lenient) }

// A Message is an event that has not been decoded.
type Message struct {
	Method string
	Params []byte
}

// On calls handle if m is that event.
func On[E any](m Message, event cdp.Event[E], handle func(*E)) {
	if m.Method != event.Method {
		return
	}
	if payload := new(E); Decode(m.Params, payload) == nil {
		handle(payload)
	}
}

// True is for the protocol's optional flags.
func True() *bool { return ptr(true) }

func ptr[T any](value T) *T { return &value }
