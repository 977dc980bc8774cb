package provider

import (
	"context"
	"encoding/json"
)

type (
	// A PageID names a page within its context.
	PageID string
	// A FrameID names a frame within its page, whatever document it shows.
	FrameID string
	// A NodeID names a DOM node within its document.
	NodeID string
)

// A Page is one tab.
type Page interface {
	ID() PageID
	Navigator
	Scripter
	Input

	// Screenshot returns a PNG, in device pixels, of a part of the document, or
	// of the viewport if clip is nil. It does not wait for fonts.
	Screenshot(ctx context.Context, clip *Rect) ([]byte, error)
	// Resize sets the viewport, in CSS pixels.
	Resize(ctx context.Context, width, height int) error
	// Activate brings the tab to the front.
	Activate(ctx context.Context) error
	// Close closes the tab, even a frozen one, without running beforeunload handlers.
	Close(ctx context.Context) error
}

// Navigator is the part of a [Page] that changes its document.
type Navigator interface {
	// Navigate returns once the browser has accepted the response, or with a [NetworkError].
	Navigate(ctx context.Context, url string) error
	// Traverse starts to move delta entries through the history; 0 reloads.
	Traverse(ctx context.Context, delta int) error
	// StopLoading abandons a navigation that is under way.
	StopLoading(ctx context.Context) error
}

// A NetworkError is the name of the reason why a navigation failed, as
// Chromium spells it: "ERR_CONNECTION_REFUSED".
type NetworkError string

func (e NetworkError) Error() string { return string(e) }

// Scripter is the part of a [Page] that runs JavaScript.
type Scripter interface {
	// Frames lists the frames at every depth, the main one first.
	Frames(ctx context.Context) ([]FrameID, error)
	// Script returns the object that [ContextOptions.Script] evaluates to in a
	// world of the frame's document that the page cannot see. Results are equal
	// for as long as the document is the same, and no longer.
	Script(ctx context.Context, frame FrameID) (Script, error)
	// Evaluate runs an expression in the main frame's own world, awaits it and
	// returns its value as JSON. What the expression throws is a [ScriptError].
	// It should also take statements and await, as a browser's console does.
	Evaluate(ctx context.Context, expression string) (json.RawMessage, error)
	// Interrupt stops the JavaScript that keeps a frame from answering.
	Interrupt(ctx context.Context, frame FrameID) error
}

// A ScriptError is the text of a JavaScript exception.
type ScriptError string

func (e ScriptError) Error() string { return string(e) }

// A Script is the library's script in one document. Once that document is
// gone, its methods return [ErrDocumentGone].
type Script interface {
	// Call calls a method of the script with arg and then the nodes, and awaits
	// the string that it returns. A node that no longer exists arrives as null.
	Call(ctx context.Context, method, arg string, nodes ...NodeID) (string, error)
	// Inspect calls a method that returns an array of elements, and tells for
	// each what scripts are not allowed to know.
	Inspect(ctx context.Context, method, arg string) ([]Element, error)
	// Listeners returns the event types that the page listens for on each node.
	Listeners(ctx context.Context) (map[NodeID][]string, error)
}

// An Element is a result of [Script.Inspect].
type Element struct {
	Frame      FrameID // the frame that it embeds, if any
	ClosedRoot NodeID  // its closed shadow root, if any
	Node       NodeID  // the element itself; needed only with the optional interfaces that take one
}

// Input is the part of a [Page] that sends trusted input events. Each method
// returns when the page has handled them, which an open dialog delays.
type Input interface {
	// Click moves the mouse to a point and clicks count times.
	Click(ctx context.Context, at Point, button Button, count int) error
	// MoveMouse moves the mouse, dragging if the left button is held.
	MoveMouse(ctx context.Context, to Point) error
	// HoldMouse presses or releases the left button where the mouse is.
	HoldMouse(ctx context.Context, down bool) error
	// Wheel turns the wheel where the mouse is, by CSS pixels.
	Wheel(ctx context.Context, by Point) error
	// Press holds keys down in order and releases them in reverse. Each is a
	// KeyboardEvent.key value of a US keyboard: "Control", "Enter", "a".
	Press(ctx context.Context, keys ...string) error
	// InsertText replaces the selection, as an input method would.
	InsertText(ctx context.Context, text string) error
}

// A Button is a mouse button.
type Button string

// The mouse buttons.
const (
	Left   Button = "left"
	Middle Button = "middle"
	Right  Button = "right"
)

// A Point is in CSS pixels, from the top left corner of the viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// A Rect is in CSS pixels.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}
