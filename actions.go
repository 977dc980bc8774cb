package browser

import (
	"cmp"
	"context"
	"time"
)

// A LoadState is the point from which a navigation waits only for what the page
// itself has set going.
type LoadState string

// The load states. The default is Load.
const (
	Load             LoadState = "load"
	DOMContentLoaded LoadState = "domcontentloaded"
	NetworkIdle      LoadState = "networkidle" // no request for 500 ms
)

// A ClickOption changes a single click of the left button.
type ClickOption func(*Step)

// RightButton clicks with the right button.
func RightButton() ClickOption { return func(s *Step) { s.Button = "right" } }

// MiddleButton clicks with the middle button.
func MiddleButton() ClickOption { return func(s *Step) { s.Button = "middle" } }

// Double clicks twice.
func Double() ClickOption { return func(s *Step) { s.Double = true } }

// A Direction is a way to scroll.
type Direction string

// The directions.
const (
	Up    Direction = "up"
	Down  Direction = "down"
	Left  Direction = "left"
	Right Direction = "right"
)

// Navigate loads an http or https URL in the current tab. An HTTP error status
// is a note and no error. At most one load state may be given.
func (s *Session) Navigate(ctx context.Context, url string, until ...LoadState) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "navigate", URL: url, WaitFor: cmp.Or(until...)})
}

// Back goes to the previous page of the current tab.
func (s *Session) Back(ctx context.Context) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "back"})
}

// Forward goes to the next page of the current tab.
func (s *Session) Forward(ctx context.Context) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "forward"})
}

// Reload loads the current page again.
func (s *Session) Reload(ctx context.Context) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "reload"})
}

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

// Hover moves the mouse onto an element.
func (s *Session) Hover(ctx context.Context, ref string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "hover", Ref: ref})
}

// Drag drags one element onto the middle of another.
func (s *Session) Drag(ctx context.Context, ref, to string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "drag", Ref: ref, To: to})
}

// Fill replaces the value of a field or an editor. A select takes an option's
// label, and a date takes the form 2031-04-09. See also [Config.Secrets].
func (s *Session) Fill(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "fill", Ref: ref, Text: text})
}

// Type is like [Session.Fill], key by key, for pages that listen to keys.
func (s *Session) Type(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "fill", Ref: ref, Text: text, Slowly: true})
}

// Press presses a key or chord, such as "Enter" or "Control+a", on an element,
// or on whatever has the focus if ref is empty.
func (s *Session) Press(ctx context.Context, ref, key string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "press", Ref: ref, Key: key})
}

// Scroll brings an element into view and scrolls the panel that it is in, or
// scrolls the page if ref is empty. Zero pixels means 600.
func (s *Session) Scroll(ctx context.Context, ref string, direction Direction, pixels int) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "scroll", Ref: ref, Direction: direction, Amount: pixels})
}

// Upload gives files from [Config.UploadDirs] to a file input, or to the chooser
// that a click on the element opens. Together they may have 50 MiB.
func (s *Session) Upload(ctx context.Context, ref string, paths ...string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "upload", Ref: ref, Paths: paths})
}

// Resize sets the viewport of the current tab.
func (s *Session) Resize(ctx context.Context, size Size) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "resize", Width: size.Width, Height: size.Height})
}

// AnswerDialog answers the confirm or prompt dialog that a snapshot has noted.
// An empty text keeps a prompt's default.
func (s *Session) AnswerDialog(ctx context.Context, accept bool, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "dialog", Accept: accept, Text: text})
}

// WaitOptions say what [Session.Wait] waits for. At least one must be set.
type WaitOptions struct {
	Text     string // until the page shows this
	TextGone string // until it no longer shows this
	// Time is how long to wait, a minute at most. With a text it is the limit,
	// which by default is the navigation timeout.
	Time time.Duration
}

// Wait waits for something that no action set going. Actions need no Wait after them.
func (s *Session) Wait(ctx context.Context, opts WaitOptions) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "wait", Text: opts.Text, TextGone: opts.TextGone, MS: int(opts.Time.Milliseconds())})
}

// OpenTab loads a URL in a new tab, which becomes the current one.
func (s *Session) OpenTab(ctx context.Context, url string, until ...LoadState) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "open_tab", URL: url, WaitFor: cmp.Or(until...)})
}

// SwitchTab makes a tab the current one. Tabs are numbered from 0, as in [Session.Tabs].
func (s *Session) SwitchTab(ctx context.Context, index int) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "switch_tab", Index: index})
}

// CloseTab closes a tab. Closing the last one leaves a blank one.
func (s *Session) CloseTab(ctx context.Context, index int) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "close_tab", Index: index})
}
