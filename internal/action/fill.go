package action

import (
	"cmp"
	"context"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/settle"
)

// Fill replaces the value of a field or an editor, or picks an option.
type Fill struct {
	unchecked
	Ref, Text string
	Slowly    bool
}

// Redacted implements [Action].
func (f Fill) Redacted(s *Scope) Step {
	return Step{Action: "fill", Ref: f.Ref, Text: s.redactText(f.Text), Slowly: f.Slowly}
}

// Plan implements [Action].
func (f Fill) Plan(s *Scope) (*drive.Action, error) {
	text, err := s.expand(f.Text, f.Slowly)
	entry := &filling{typedText: text}
	if f.Slowly {
		entry.way = byKeys
	}
	typing := drive.Action{Aim: entry.aim, Send: entry.send, Verify: entry.verify}
	entry.list = picking{label: f.Text, typing: &typing}
	plan := typing
	plan.Ref, plan.NeedsRef = f.Ref, true
	return &plan, err
}

// A way is one of getting text into a field. If the page ignores one, the next is tried.
type way int

const (
	byPaste way = iota // only for editors, which indent and complete what is inserted
	byInsertion
	byKeys
)

// A filling is a fill under way.
type filling struct {
	typedText
	way   way
	field inpage.Field
	entry inpage.Entry
	list  picking // if the field is a drop-down that takes no text
}

func (f *filling) aim(ctx context.Context, r *drive.Run) (err error) {
	if err := cmp.Or(requireFreeKeys(r), f.renewCodes(ctx)); err != nil {
		return err
	}
	f.field, err = r.Doc.AimAtField(ctx, r.Element.Target, r.Attempt, f.text, f.way == byKeys)
	if err == nil && f.field.List {
		return cmp.Or(f.admit(f.field), f.list.aimAtList(ctx, r))
	}
	if f.field.Point, err = r.Element.Approach(ctx, f.field.Point, err); err != nil {
		return err
	}
	if f.field.Press {
		r.GuardPress()
	}
	return f.admit(f.field)
}

func (f *filling) send(ctx context.Context, r *drive.Run) error {
	switch {
	case f.field.List:
		return f.list.openList(ctx, r)
	case f.field.Slider:
		return f.slide(ctx, r)
	}
	err := f.focus(ctx, r)
	if err == nil && f.field.Picker {
		return f.ready(ctx, r)
	}
	if err == nil {
		err = f.selectAll(ctx, r)
	}
	if err != nil {
		if drive.IgnoreAfterInput(err) == nil {
			r.Notef("%s was not filled: a dialog or another page came before the text was entered", r.Element)
		}
		return err
	}
	if f.entry.PassedTo != "" {
		r.Notef("%s passed the focus to %s, which got the text", r.Element, f.entry.PassedTo)
	}
	return f.enter(ctx, r)
}

// slide sets a slider while it is held, since a page may send its value only when the mouse or a key is let go.
func (f *filling) slide(ctx context.Context, r *drive.Run) error {
	if err := r.Doc.PinThumb(ctx); err != nil {
		return err
	}
	if err := pointerOf(r).hold(ctx, f.field.Point, func() error {
		if err := f.takeFocus(ctx, r); err != nil {
			return err
		}
		if err := f.ready(ctx, r); err != nil {
			return err
		}
		return r.AwaitHandlers(ctx, r.Doc, settle.KeyPace)
	}); err != nil {
		return err
	}
	return f.releaseKey(ctx, r)
}

func (f *filling) focus(ctx context.Context, r *drive.Run) error {
	if f.field.Press {
		if err := (Buttons{}).click(ctx, r, f.field.Point); err != nil {
			return err
		}
	}
	return f.takeFocus(ctx, r)
}

func (f *filling) takeFocus(ctx context.Context, r *drive.Run) error {
	if err := r.Doc.FocusField(ctx); err != nil {
		return err
	}
	return r.AwaitHandlers(ctx, r.Doc, settle.KeyPace)
}

// ready waits for the field to take text, or sets one that has a picker.
func (f *filling) ready(ctx context.Context, r *drive.Run) error {
	return r.Await(ctx, func() (err error) {
		if f.entry, err = r.Doc.EnterField(ctx, f.placeholder); f.entry.Password != nil {
			f.goesTo(f.entry.Password)
		}
		return err
	})
}

// selectAll readies the field to have all its text replaced.
func (f *filling) selectAll(ctx context.Context, r *drive.Run) error {
	if err := f.ready(ctx, r); err != nil || f.tied {
		return err
	}
	if err := r.Doc.RequireKeyboard(ctx); err != nil || !f.entry.Editor {
		return err
	}
	// An editor may have drawn only a part of its text, and only its own key selects the rest.
	if err := f.pressSelectAll(ctx, r); err != nil {
		return err
	}
	return r.Doc.SelectWholeEditor(ctx)
}

func (f *filling) pressSelectAll(ctx context.Context, r *drive.Run) error {
	modifier := "Control"
	if f.field.Mac {
		modifier = "Meta"
	}
	if err := pressKeys(ctx, r, modifier, "a"); err != nil {
		return err
	}
	return r.AwaitHandlers(ctx, r.Doc, settle.KeyPace)
}

// enter puts the text in place of the selection.
func (f *filling) enter(ctx context.Context, r *drive.Run) (err error) {
	switch {
	case f.tied:
		err = r.Element.Explain(r.Doc.WriteField(ctx, inpage.WriteOptions{Slowly: f.way == byKeys, Replace: true}))
	case f.text == "":
		return pressKeys(ctx, r, "Backspace")
	case f.way == byKeys:
		return f.typeOut(ctx, r, r.Doc)
	default:
		err = f.enterAtOnce(ctx, r)
	}
	if err != nil {
		return err
	}
	return f.releaseKey(ctx, r)
}

// releaseKey is for a page that reads a field when a key comes up. This one does nothing else.
func (f *filling) releaseKey(ctx context.Context, r *drive.Run) error {
	if !f.field.KeyUp {
		return nil
	}
	return pressKeys(ctx, r, "Shift")
}

func (f *filling) enterAtOnce(ctx context.Context, r *drive.Run) (err error) {
	if f.way == byPaste && f.entry.Editor {
		if taken, err := paste(ctx, r); taken || err != nil {
			return err
		}
	}
	f.way = byInsertion
	rest := f.text
	if strings.Contains(rest, "\n") {
		if rest, err = r.Doc.InsertBulk(ctx); err != nil {
			return err
		}
	}
	return insertText(ctx, r, rest)
}

// paste offers the editor its text. Some let the browser paste into a hidden place, and take the text a moment later.
func paste(ctx context.Context, r *drive.Run) (taken bool, err error) {
	if taken, err = r.Doc.Paste(ctx); taken || err != nil {
		return taken, err
	}
	if err := r.AwaitHandlers(ctx, r.Doc, settle.KeyPace); err != nil {
		return false, err
	}
	return r.Doc.TookPaste(ctx)
}

func (f *filling) verify(ctx context.Context, r *drive.Run) (*drive.Action, error) {
	if f.field.List {
		return f.list.choose(ctx, r)
	}
	held, err := r.Doc.ReadBack(ctx)
	switch {
	case err != nil || held.Same:
		return drive.Done, err
	case held.Ignored && f.hasAnotherWay():
		f.way++
		return &drive.Action{Send: f.sendAgain, Verify: f.verify}, nil
	case held.Partial:
		return &drive.Action{Send: f.readAll}, nil
	}
	f.noteDifference(r, r.Element, held)
	return drive.Done, nil
}

func (f *filling) hasAnotherWay() bool {
	submits := f.field.OneLine && strings.Contains(f.text, "\n")
	return !f.tied && f.text != "" && (f.way == byPaste || f.way == byInsertion && f.canBeKeys() && !submits)
}

func (f *filling) sendAgain(ctx context.Context, r *drive.Run) error {
	err := f.selectAll(ctx, r)
	// A page that handles keys itself may know nothing of the selection.
	if err == nil && f.way == byKeys && !f.entry.Empty {
		err = pressKeys(ctx, r, "Backspace")
	}
	if err != nil {
		return err
	}
	return f.enter(ctx, r)
}

// readAll compares the whole text of an editor that has drawn only a part, or has wrapped its lines.
func (f *filling) readAll(ctx context.Context, r *drive.Run) error {
	if err := f.pressSelectAll(ctx, r); err != nil {
		return err
	}
	held, err := r.Doc.ReadBackSelected(ctx)
	if err != nil {
		return err
	}
	if !held.Same {
		f.noteDifference(r, r.Element, held)
	}
	return pressKeys(ctx, r, "ArrowRight") // puts the caret back at the end
}
