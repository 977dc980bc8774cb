// Package courier lets a transport take the link of a hand-off to a person, past the model.
package courier

import "context"

// A Func takes a link, and the reason that goes with it.
type Func func(link, reason string)

type key struct{}

// With returns the context for a call whose link is to go to f.
func With(ctx context.Context, f Func) context.Context { return context.WithValue(ctx, key{}, f) }

// Of returns the function of a context, or nil.
func Of(ctx context.Context) Func {
	f, _ := ctx.Value(key{}).(Func)
	return f
}
