package inpage

import (
	"context"

	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
)

// AimAtField and AimAtCaret tell the script a field and a text, which the other
// methods then mean. The text stays in our own world until one of them enters it.

// A Field is what must be known of a field before text goes to it.
type Field struct {
	// Press says that a person would press it first, at Point in the document's viewport.
	Press bool
	Point provider.Point

	// List says that it is a drop-down that takes no text. Nothing else but Origin is then set.
	List bool
	// Picker says that its value is set in one go.
	Picker bool
	// Slider says that it is held by the press while that happens.
	Slider bool

	Origin    string
	Password  *secrets.Field // nil for any other field
	Mac       bool           // the browser runs on macOS
	KeyUp     bool           // it has a listener for that
	OneLine   bool           // Enter submits its form
	TakesText bool           // set by AimAtCaret: it is a field or an editor
}

// AimAtField checks that a field can be reached and would keep a text.
func (t Typist) AimAtField(ctx context.Context, target Target, attempt int, text string, slowly bool) (Field, error) {
	return call[Field](ctx, t.script, "aimAtField", args{"target": target, "attempt": attempt, "text": text, "slowly": slowly})
}

// A List is the state of a drop-down that takes no text.
type List struct {
	Open      bool
	Options   []int // the nodes of those that it says are its own
	TakesText bool  // after all, now that it has been pressed
}

// ListState returns that of the drop-down which AimAtField has found.
func (t Typist) ListState(ctx context.Context) (List, error) {
	return call[List](ctx, t.script, "listState", nil)
}

// ListShows reports whether that drop-down shows an option as its value, or has gone.
func (t Typist) ListShows(ctx context.Context, option Target) (bool, error) {
	return call[bool](ctx, t.script, "listShows", args{"option": option})
}

// FocusField gives the field the focus, unless a press has.
func (t Typist) FocusField(ctx context.Context) error { return do(ctx, t.script, "focusField", nil) }

// PinThumb keeps the next press on the slider from moving its thumb.
func (t Typist) PinThumb(ctx context.Context) error { return do(ctx, t.script, "pinThumb", nil) }

// PasswordInFocus returns the password field of this document that a key would go to, or nil.
func (t Typist) PasswordInFocus(ctx context.Context) (*secrets.Field, error) {
	return call[*secrets.Field](ctx, t.script, "passwordInFocus", nil)
}

// An Entry is a field that is ready for its text.
type Entry struct {
	// Editor says that it needs a select-all key. Any other field has all its text selected.
	Editor bool
	Empty  bool
	// PassedTo describes the other field to which the page has passed the focus, and which is now meant.
	PassedTo string
	// Password is as in [Field]. The focus may have made a password field of another.
	Password *secrets.Field
}

// EnterField readies the field, or sets one that has a picker.
// If the text has a secret, views show the placeholder in place of what is left of it.
func (t Typist) EnterField(ctx context.Context, placeholder string) (Entry, error) {
	return call[Entry](ctx, t.script, "enterField", args{"placeholder": placeholder})
}

// SelectWholeEditor selects all of the editor, if the select-all key has not.
func (t Typist) SelectWholeEditor(ctx context.Context) error {
	return do(ctx, t.script, "selectWholeEditor", nil)
}

// Paste offers the editor the text as a paste, and reports whether the page has handled that.
func (t Typist) Paste(ctx context.Context) (bool, error) {
	return call[bool](ctx, t.script, "pasteIntoEditor", nil)
}

// TookPaste reports whether the editor has taken a paste that it did not seem to handle.
func (t Typist) TookPaste(ctx context.Context) (bool, error) {
	return call[bool](ctx, t.script, "tookPaste", nil)
}

// InsertBulk enters most of a text of many lines, and returns the rest.
func (t Typist) InsertBulk(ctx context.Context) (string, error) {
	return call[string](ctx, t.script, "insertBulk", nil)
}

// WriteOptions say how [Typist.WriteField] enters the text.
type WriteOptions struct {
	Slowly  bool // a character at a time
	Replace bool // in place of all that is there
}

// WriteField enters the text in a way that no other frame can get.
func (t Typist) WriteField(ctx context.Context, options WriteOptions) error {
	return do(ctx, t.script, "writeField", args{"slowly": options.Slowly, "replace": options.Replace})
}

// A Held is how what a field holds compares with its text.
type Held struct {
	Same bool
	// Ignored says that the text has had no effect, so that another way may be tried.
	Ignored bool
	// Partial says that only what an editor has drawn was compared.
	Partial bool
	Holds   *string // nil for a password
}

// ReadBack compares what the field shows.
func (t Typist) ReadBack(ctx context.Context) (Held, error) {
	return call[Held](ctx, t.script, "readBack", args{"copy": false})
}

// ReadBackSelected compares all that an editor holds, which must be selected.
func (t Typist) ReadBackSelected(ctx context.Context) (Held, error) {
	return call[Held](ctx, t.script, "readBack", args{"copy": true})
}

// AimAtCaret checks the element that is to be typed on, or the focused one if target is nil.
func (t Typist) AimAtCaret(ctx context.Context, target *Target, text string) (Field, error) {
	return call[Field](ctx, t.script, "aimAtCaret", args{"target": target, "text": text})
}

// PlaceCaret gives that element the focus. One that lacked it and has no selection gets its caret at the end.
func (t Typist) PlaceCaret(ctx context.Context) error { return do(ctx, t.script, "placeCaret", nil) }

// EnterAtCaret is [Typist.EnterField] for text that is added to what is there.
func (t Typist) EnterAtCaret(ctx context.Context, placeholder string) error {
	return do(ctx, t.script, "enterAtCaret", args{"placeholder": placeholder})
}

// ReadBackTyped is [Typist.ReadBack] for text that was added to what was there.
func (t Typist) ReadBackTyped(ctx context.Context) (Held, error) {
	return call[Held](ctx, t.script, "readBackTyped", nil)
}

// A Passage is the first place of a text in an element.
type Passage struct {
	Count int // of its places
	// From and To, if not nil, are its ends in an editor where only the mouse can select.
	From, To *provider.Point
}

// FindText finds a text in an element, and scrolls to it.
func (t Typist) FindText(ctx context.Context, target Target, text string) (Passage, error) {
	return call[Passage](ctx, t.script, "findText", args{"target": target, "text": text})
}

// FocusText moves the focus to what [Typist.FindText] has found.
func (t Typist) FocusText(ctx context.Context) error { return do(ctx, t.script, "focusText", nil) }

// SelectText selects what [Typist.FindText] has found.
func (t Typist) SelectText(ctx context.Context) error { return do(ctx, t.script, "selectText", nil) }

// SelectedText returns what is selected now.
func (t Typist) SelectedText(ctx context.Context) (string, error) {
	return call[string](ctx, t.script, "selectedText", nil)
}
