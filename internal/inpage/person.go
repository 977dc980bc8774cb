package inpage

import (
	"context"

	"github.com/browser/browser/internal/secrets"
)

// ExpectTyping remembers the field that a person's next key goes to, and reports whether that is a password's.
func (t Typist) ExpectTyping(ctx context.Context) (bool, error) {
	return call[bool](ctx, t.script, "expectTyping", nil)
}

// A Typed is a field that a person has typed into.
type Typed struct {
	secrets.Field
	Password bool
}

// TakeTyped returns the fields that [Typist.ExpectTyping] has remembered, and forgets them.
func (t Typist) TakeTyped(ctx context.Context) ([]Typed, error) {
	return call[[]Typed](ctx, t.script, "takeTyped", nil)
}

// OfferPaste sends what has the focus the event of a paste, and reports whether the page has handled that.
func (t Typist) OfferPaste(ctx context.Context, text string) (bool, error) {
	return call[bool](ctx, t.script, "offerPaste", args{"text": text})
}
