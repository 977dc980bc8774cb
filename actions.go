package browser

import (
	"context"
	"encoding/json"
	"reflect"
	"time"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// A ClickOption changes a single click of the left button.
type ClickOption func(*Step)

// RightButton clicks with the right button.
func RightButton() ClickOption { return func(s *Step) { s.Button = "right" } }

// MiddleButton clicks with the middle button.
func MiddleButton() ClickOption { return func(s *Step) { s.Button = "middle" } }

// Double clicks twice.
func Double() ClickOption { return func(s *Step) { s.Double = true } }

// Triple clicks three times, which selects a paragraph.
func Triple() ClickOption { return func(s *Step) { s.Count = 3 } }

// Holding clicks with keys held down: "Shift", "Control", "Alt" or "Meta".
func Holding(modifiers ...string) ClickOption { return func(s *Step) { s.Modifiers = modifiers } }

// Click scrolls an element into view and clicks it. If a person could not, the
// error is [ErrNotActionable] and says why.
func (s *Session) Click(ctx context.Context, ref string, opts ...ClickOption) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "click", Ref: ref}.with(opts))
}

// ClickAt clicks a point, in CSS pixels from the top left corner of an element
// such as a canvas, or of the viewport if ref is empty.
func (s *Session) ClickAt(ctx context.Context, ref string, x, y float64, opts ...ClickOption) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "click_at", Ref: ref, X: x, Y: y}.with(opts))
}

func (s Step) with(opts []ClickOption) Step {
	for _, apply := range opts {
		apply(&s)
	}
	return s
}

// A Point is in CSS pixels.
type Point = provider.Point

// A Place is an element, a point of an element, or a point of the viewport.
type Place struct {
	Ref string
	// At, if not nil, is from the top left corner of the element, or else of the viewport.
	At *Point
}

// Hover moves the mouse onto an element.
func (s *Session) Hover(ctx context.Context, ref string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Hover{Ref: ref})
}

// HoverAt moves the mouse to a point, as in [Session.ClickAt].
func (s *Session) HoverAt(ctx context.Context, ref string, x, y float64) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Hover{Ref: ref, At: &Point{X: x, Y: y}})
}

// Drag drags one element onto the middle of what shows of another.
func (s *Session) Drag(ctx context.Context, ref, to string) (*Snapshot, error) {
	return s.DragAlong(ctx, Place{Ref: ref}, Place{Ref: to})
}

// DragAlong drags from one place to another, by way of up to 100 points of the viewport.
func (s *Session) DragAlong(ctx context.Context, from, to Place, via ...Point) (*Snapshot, error) {
	drag := action.Drag{Ref: from.Ref, To: to.Ref, At: to.At, Via: via}
	if from.At != nil {
		drag.FromX, drag.FromY = &from.At.X, &from.At.Y
	}
	return s.engine().Act(ctx, drag)
}

// A Direction is a way to scroll.
type Direction string

// The directions.
const (
	Up    Direction = "up"
	Down  Direction = "down"
	Left  Direction = "left"
	Right Direction = "right"
)

// Scroll brings an element into view and scrolls the panel that it is in, or
// scrolls the page if ref is empty. Zero pixels means 600. With no direction it only does the first.
func (s *Session) Scroll(ctx context.Context, ref string, direction Direction, pixels int) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Scroll{Ref: ref, Direction: string(direction), Amount: pixels})
}

// ScrollAt turns the wheel at a point, as in [Session.ClickAt]. Zero pixels means 600.
func (s *Session) ScrollAt(ctx context.Context, ref string, x, y float64, direction Direction, pixels int) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Scroll{Ref: ref, At: &Point{X: x, Y: y}, Direction: string(direction), Amount: pixels})
}

// Hold presses the left button at a place, and keeps it down for a time of at most a minute.
// With zero it stays down until [Session.LetGo], and [Session.Hover] drags meanwhile.
// What is still held is let go when its page is left or the session ends.
func (s *Session) Hold(ctx context.Context, at Place, duration time.Duration) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Hold{Ref: at.Ref, At: at.At, MS: int(duration.Milliseconds())})
}

// HoldKey is [Session.Hold] for a key or chord, as in [Session.Press]. One that is held for a time repeats.
// A modifier that stays down applies to the mouse and to other keys.
func (s *Session) HoldKey(ctx context.Context, ref, key string, duration time.Duration) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Hold{Ref: ref, Key: key, MS: int(duration.Milliseconds())})
}

// LetGo lets go of all that is held, at a place unless that is zero.
func (s *Session) LetGo(ctx context.Context, at Place) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Release{Ref: at.Ref, At: at.At})
}

// Fill replaces the value of a field or an editor. A select, or a drop-down that takes
// no text, takes an option's label, and a date takes the form 2031-04-09. If the field
// ends up with other text, a note says what it holds. What goes into a password field shows as a
// placeholder in later results, unless it is an ordinary word in a page's text.
// See also [Config.Secrets].
func (s *Session) Fill(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Fill{Ref: ref, Text: text})
}

// Type is like [Session.Fill], key by key, for pages that listen to keys.
func (s *Session) Type(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Fill{Ref: ref, Text: text, Slowly: true})
}

// TypeAtCaret types key by key, and keeps the text that is there and not selected.
// It types on an element, or on whatever has the focus if ref is empty.
func (s *Session) TypeAtCaret(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Type{Ref: ref, Text: text})
}

// SelectText selects a text inside a field, an editor or any other element.
// If it is there more than once, the first is selected and a note says so.
func (s *Session) SelectText(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.SelectText{Ref: ref, Text: text})
}

// Press presses a key or chord, such as "Enter" or "Control+a", on an element,
// or on whatever has the focus if ref is empty.
func (s *Session) Press(ctx context.Context, ref, key string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Press{Ref: ref, Key: key})
}

// Upload gives files or a folder from [Config.UploadDirs] to a file input, to the
// chooser that a click on the element opens, or to a drop zone. Together they may have 50 MiB.
func (s *Session) Upload(ctx context.Context, ref string, paths ...string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Upload{Ref: ref, Paths: paths})
}

// AnswerDialog answers the confirm or prompt dialog that a snapshot has noted.
// An empty text keeps a prompt's default.
func (s *Session) AnswerDialog(ctx context.Context, accept bool, text string) (*Snapshot, error) {
	return s.engine().Act(ctx, action.Dialog{Accept: accept, Text: text})
}

// Evaluate runs JavaScript in the page as a browser's console does, statements and
// await included, and returns the last value as JSON. A promise is awaited, and
// a function is called. It needs [Config.AllowEvaluate].
func (s *Session) Evaluate(ctx context.Context, expression string) (json.RawMessage, error) {
	return s.EvaluateOn(ctx, "", expression)
}

// EvaluateOn is like [Session.Evaluate], in the frame of an element. The code has
// that as the variable element, and a function gets it as its argument.
func (s *Session) EvaluateOn(ctx context.Context, ref, code string) (json.RawMessage, error) {
	return s.engine().Evaluate(ctx, action.Evaluate{Ref: ref, Code: code})
}

// EvaluateInto calls a JavaScript function, and stores its value in result as [json.Unmarshal] does. The function gets the
// element of ref, unless that is empty, and then args. Those go as JSON and never as code, so any text is safe
// in them. Without args, an expression will do.
//
// The value may have 4 MiB of JSON. What that cannot hold, such as an element, a Map or NaN, is an error, and so
// is a page that did not load. With a nil result the value is dropped, and any code of [Session.Evaluate] will do.
func (s *Session) EvaluateInto(ctx context.Context, result any, ref, function string, args ...any) error {
	if to := reflect.ValueOf(result); result != nil && (to.Kind() != reflect.Pointer || to.IsNil()) {
		return fault.InvalidArgument.Errorf("the result must go to a pointer that is not nil, and %T is none", result)
	}
	value, err := s.engine().Evaluate(ctx, action.Evaluate{Ref: ref, Code: function, Args: args, Whole: result != nil})
	if err != nil {
		return err
	}
	return action.Unmarshal(value, result)
}
