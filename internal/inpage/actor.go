package inpage

import (
	"context"

	"github.com/browser/browser/provider"
)

// A Guard keeps a press that lands on the wrong element from the page.
type Guard struct {
	// Node is the one that may be pressed. With zero, none in the document may.
	Node int `json:"node"`
}

// Arm starts watching for the effects of an input, which is about to be sent. The guard may be nil.
func (a Actor) Arm(ctx context.Context, guard *Guard) error {
	return do(ctx, a.script, "arm", args{"guard": guard})
}

// Probe lets frames pass and reports what has happened since the report that was last heard.
func (a Actor) Probe(ctx context.Context, frames, heard int) (Probe, error) {
	return call[Probe](ctx, a.script, "probe", args{"frames": frames, "heard": heard})
}

// AimOptions say what the mouse is wanted for.
type AimOptions struct {
	// Attempt counts from zero. Later ones try other ways to scroll.
	Attempt int `json:"attempt"`
	// Press says that the element must be enabled.
	Press bool `json:"press"`
}

// An Aim is where the mouse reaches an element.
type Aim struct {
	Point provider.Point // in the document's viewport
	// Option says that it is an option of a select, which the mouse cannot reach.
	Option bool
}

// Aim scrolls to an element if need be, and finds a point at which a person could hit it.
func (a Actor) Aim(ctx context.Context, target Target, options AimOptions) (Aim, error) {
	return call[Aim](ctx, a.script, "aim", args{"target": target, "options": options})
}

// ThroughFrame takes a point of the frame that a node embeds into this document, if nothing covers it there.
func (a Actor) ThroughFrame(ctx context.Context, node int, point provider.Point) (provider.Point, error) {
	return call[provider.Point](ctx, a.script, "throughFrame", args{"id": node, "point": point})
}

// Reveal scrolls an element into view.
func (a Actor) Reveal(ctx context.Context, target Target) error {
	return do(ctx, a.script, "reveal", args{"target": target})
}

// CheckUsable refuses an element that is hidden, disabled or inert.
func (a Actor) CheckUsable(ctx context.Context, target Target) error {
	return do(ctx, a.script, "checkUsable", args{"target": target})
}

// Focus gives an element the focus.
func (a Actor) Focus(ctx context.Context, target Target) error {
	return do(ctx, a.script, "focusOn", args{"target": target})
}

// ChooseOption picks an option of a select, or toggles one of a multiple select.
func (a Actor) ChooseOption(ctx context.Context, target Target) error {
	return do(ctx, a.script, "chooseOption", args{"target": target})
}

// A Field is what must be known of a field before text goes to it.
type Field struct {
	Point  provider.Point // in the document's viewport
	Origin string
	Mac    bool // the browser runs on macOS
	KeyUp  bool // the field has a listener for that
}

// AimAtField checks that a field can be reached and would keep a text. The text stays in our own world.
func (a Actor) AimAtField(ctx context.Context, target Target, attempt int, text string, slowly bool) (Field, error) {
	return call[Field](ctx, a.script, "aimAtField", args{"target": target, "attempt": attempt, "text": text, "slowly": slowly})
}

// An Entry is how far [Actor.EnterField] has come.
type Entry string

// The entries.
const (
	Set      Entry = "set"      // the field has its new value
	Selected Entry = "selected" // it has the focus, and all its text is selected
	Focused  Entry = "focused"  // it has the focus, and needs a select-all key
)

// EnterField readies a field for typing, or sets one that has no keys of its own.
func (a Actor) EnterField(ctx context.Context, target Target, text string) (Entry, error) {
	return call[Entry](ctx, a.script, "enterField", args{"target": target, "text": text})
}

// WriteField replaces a field's text, part by part, in a way that no other frame can get.
func (a Actor) WriteField(ctx context.Context, target Target, parts []string) error {
	return do(ctx, a.script, "writeField", args{"target": target, "parts": parts})
}

// A File is one for a page to read.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

// IsFileInput reports whether an element takes files itself.
func (a Actor) IsFileInput(ctx context.Context, target Target) (bool, error) {
	return call[bool](ctx, a.script, "takesFiles", args{"target": target})
}

// SetFiles gives files to a file input.
func (a Actor) SetFiles(ctx context.Context, target Target, files []File) error {
	return do(ctx, a.script, "setFiles", args{"target": target, "files": files})
}

// AnswerChooser gives files to the input that has opened a file chooser.
func (a Actor) AnswerChooser(ctx context.Context, input provider.NodeID, files []File) error {
	return do(ctx, a.script, "setFiles", args{"files": files}, input)
}

// A Scroll is the outcome of [Actor.Scroll].
type Scroll struct {
	Moved bool
	// Wheel, if not nil, is where the wheel must be turned, because only the page's own code can scroll.
	Wheel *provider.Point
}

// Scroll scrolls the panel of an element, or the page's main one if target is nil.
func (a Actor) Scroll(ctx context.Context, target *Target, by provider.Point) (Scroll, error) {
	return call[Scroll](ctx, a.script, "scrollPanel", args{"target": target, "by": by})
}
