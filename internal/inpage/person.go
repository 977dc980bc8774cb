package inpage

import (
	"context"

	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
)

// ScreenSize returns that of what a picture of the tab shows, in CSS pixels.
func (t Typist) ScreenSize(ctx context.Context, phone bool) (provider.Rect, error) {
	return call[provider.Rect](ctx, t.script, "screenSize", args{"phone": phone})
}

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

// An Option is one in the list of a select.
type Option struct {
	Label    string `json:"label"`
	Selected bool   `json:"selected"`
	Disabled bool   `json:"disabled"`
}

// TakeOpenList closes the list that a select has opened, and returns its options. There are none if no list is open.
func (t Typist) TakeOpenList(ctx context.Context) ([]Option, error) {
	return call[[]Option](ctx, t.script, "takeOpenList", nil)
}

// ChooseListed selects one of those options.
func (t Typist) ChooseListed(ctx context.Context, index int) error {
	_, err := call[any](ctx, t.script, "chooseListed", args{"index": index})
	return err
}
