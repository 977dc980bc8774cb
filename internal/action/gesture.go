package action

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/keys"
	"github.com/browser/browser/provider"
)

// A Gesture is one input of a person who has the session. It is no [Action]: it has no redacted form, since nothing may keep it.
type Gesture struct {
	Kind GestureKind
	// At and By are in widths and heights of the viewport, since the person sees that at any size.
	At, By    provider.Point
	Button    provider.Button
	Count     int
	Modifiers []string
	Text      string
	// Number is the ID of a dialog, or the index of a tab or an option.
	Number int
	Accept bool
}

// A GestureKind says which fields of a [Gesture] count.
type GestureKind string

// The kinds.
const (
	MouseMove GestureKind = "move"   // At
	MouseDown GestureKind = "down"   // At, Button, Count, Modifiers
	MouseUp   GestureKind = "up"     // At
	Wheel     GestureKind = "wheel"  // At, By
	Chord     GestureKind = "chord"  // Text
	Text      GestureKind = "text"   // Text
	Paste     GestureKind = "paste"  // Text
	Answer    GestureKind = "answer" // Number, Accept, Text
	Choose    GestureKind = "choose" // Number
	ToTab     GestureKind = "tab"    // Number
	GoBack    GestureKind = "back"
	GoTo      GestureKind = "open" // Text
	// LetGo is for a person who has left with a button down.
	LetGo GestureKind = "leave"
)

// Plan is that of an [Action].
func (g Gesture) Plan(s *Scope) *drive.Action {
	return drive.ByHand(func(ctx context.Context, r *drive.Run) error {
		if g.Kind == MouseUp || g.Kind == Chord || g.Text == " " {
			defer r.LookForList(ctx)
		}
		switch g.Kind {
		case MouseMove, MouseDown, MouseUp, Wheel:
			return g.point(ctx, r)
		case Chord:
			return g.strike(ctx, r)
		case Text, Paste:
			return g.enter(ctx, r)
		}
		r.EndTyping(ctx)
		switch g.Kind {
		case LetGo:
			return r.LetGo(ctx, 0)
		case Answer:
			r.AnswerDialog(ctx, g.Number, g.Accept, g.Text)
			return nil
		case Choose:
			return r.Choose(ctx, g.Number)
		case ToTab:
			return r.SwitchTab(ctx, g.Number)
		case GoBack:
			r.Leave(func(ctx context.Context, page provider.Page) error { return page.Traverse(ctx, -1) })
			return nil
		case GoTo:
			return g.open(s, r)
		}
		return fault.InvalidArgument.Errorf("there is no gesture %.40q", g.Kind)
	})
}

func (g Gesture) point(ctx context.Context, r *drive.Run) (err error) {
	mouse := r.Mouse(ctx, g.Kind == MouseDown || g.Kind == Wheel)
	view := mouse.Screen
	within := func(share, length float64) float64 { return min(max(0, share*length), length-1) }
	at := provider.Point{X: within(g.At.X, view.Width), Y: within(g.At.Y, view.Height)}
	if at != mouse.At { // a move costs a frame
		mouse.At, err = at, moveMouse(ctx, r, at)
	}
	switch {
	case g.Kind == MouseUp:
		return errors.Join(err, r.LetGo(ctx, 0))
	case g.Kind == MouseMove || err != nil:
		return err
	case g.Kind == MouseDown:
		return g.press(ctx, r, at)
	}
	return r.Input(ctx, func(ctx context.Context, page provider.Page) error {
		return page.Wheel(ctx, provider.Point{X: g.By.X * view.Width, Y: g.By.Y * view.Height})
	})
}

func (g Gesture) press(ctx context.Context, r *drive.Run, at provider.Point) error {
	if !slices.Contains([]provider.Button{provider.Left, provider.Middle, provider.Right}, g.Button) ||
		slices.ContainsFunc(g.Modifiers, func(name string) bool { return keys.Modifier(name) == "" }) {
		return fault.InvalidArgument.Errorf("there is no such button or modifier")
	}
	r.EndTyping(ctx)
	r.DropGuards(ctx)
	err := r.LetGo(ctx, 0) // of a press whose release was lost
	for _, name := range g.Modifiers {
		err = cmp.Or(err, Hold{}.holdKeys(ctx, r, []string{keys.Modifier(name)}))
	}
	if err != nil {
		return err
	}
	holder, lacking := drive.Capability[provider.ButtonHolder](r, provider.HeldButtons)
	switch {
	case lacking != nil && g.Button != provider.Left:
		return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.Click(ctx, at, g.Button, 1) })
	case lacking != nil && g.Count > 1: // the page gets one more single click, and the person is told
		return cmp.Or(pointer{r: r}.press(ctx, at), lacking)
	case lacking != nil:
		return pointer{r: r}.press(ctx, at)
	}
	hold := func(down bool) func(context.Context, provider.Page) error {
		return func(ctx context.Context, _ provider.Page) error {
			return holder.HoldButton(ctx, g.Button, down, min(max(1, g.Count), 3))
		}
	}
	r.Hold(&drive.Grip{LetGo: hold(false)})
	return r.Input(ctx, hold(true))
}

func (g Gesture) strike(ctx context.Context, r *drive.Run) error {
	chord, err := keys.ParseChord(g.Text)
	switch {
	case err != nil || keys.Modifier(chord[len(chord)-1]) != "":
		return fault.InvalidArgument.Errorf("that key cannot be passed on")
	case keys.Character(chord) != "":
		return Gesture{Kind: Text, Text: keys.Character(chord)}.enter(ctx, r)
	case pastes(chord) && !r.MayPaste():
		return fault.NotActionable.Errorf("the browser's own clipboard holds what another session copied")
	case chord[len(chord)-1] == "Backspace":
		r.ExpectBackspace(ctx)
	default:
		r.EndTyping(ctx)
	}
	return pressKeys(ctx, r, unheld(r, chord)...)
}

func (g Gesture) enter(ctx context.Context, r *drive.Run) error {
	if g.Kind == Paste || len(g.Text) > keysLimit {
		// A page may spread a code over its boxes, or take the text into an editor of its own.
		if d := r.ExpectTyping(ctx, g.Text); d != nil {
			if handled, err := d.OfferPaste(ctx, g.Text); handled || err != nil {
				return err
			}
		}
		return insertText(ctx, r, g.Text)
	}
	for _, char := range g.Text {
		r.ExpectTyping(ctx, string(char))
		if err := typeKey(ctx, r, char); err != nil {
			return err
		}
	}
	return nil
}

// open is for a link that a site has sent to the person, with which they sign in.
func (g Gesture) open(s *Scope, r *drive.Run) error {
	url := address.Complete(g.Text, s.URL)
	if err := s.Policy.CheckPage(url); err != nil {
		return err
	}
	// Its site is no secret, and would be hidden in every later request.
	if _, rest, _ := strings.Cut(url[strings.Index(url, "//")+2:], "/"); url != s.URL {
		s.Passwords.Typed(rest)
		s.hideInURL(url)
	}
	r.Leave(func(ctx context.Context, page provider.Page) error { return page.Navigate(ctx, url) })
	return nil
}
