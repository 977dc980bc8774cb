package drive

import (
	"context"
	"slices"
	"time"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// This file has what differs while a person has the window.

// askPatience is how long a person's input waits for a page to tell where it will go.
const askPatience = time.Second

// SetAttended gives the window to a person, or takes it from them. Meanwhile they get every
// dialog and follow every new tab, and the logs of messages and requests keep nothing.
func (w *Window) SetAttended(ctx context.Context, attended bool) {
	_ = w.letGo(ctx, 0) // a tab that takes no input holds nothing
	w.endTyping(ctx)
	w.mouse = Mouse{}
	w.list.Store(nil)
	w.events.attended.Store(attended)
	w.events.obey(w.state.SetAttended(attended)...)
}

// ByHand returns the action of a person's input. They see the page, so nothing is aimed or waited for.
func ByHand(send func(context.Context, *Run) error) *Action {
	return &Action{Send: send, manner: manner{leavesDialog: true, skipSettle: true, ready: func(ctx context.Context, r *Run) error {
		return r.w.strip.keepToPolicy(ctx, r.tab)
	}}}
}

// AnswerDialog is for [ByHand]. It does nothing if the dialog with that ID has been answered.
func (r *Run) AnswerDialog(ctx context.Context, id int, accept bool, text string) {
	if oldest, open := r.w.state.Dialog(); open && oldest.ID == id {
		r.w.state.TakeDialog()
		r.w.opts.Passwords.Typed(text)
		ctx, cancel := context.WithTimeout(ctx, r.w.opts.freezeLimit())
		defer cancel()
		r.w.events.answer(ctx, tabs.Answer{Dialog: oldest, Accept: accept, Text: text})
	}
}

// SwitchTab is for [ByHand].
func (r *Run) SwitchTab(ctx context.Context, index int) (err error) {
	if r.tab, err = r.w.strip.at(index); err != nil {
		return err
	}
	return SwitchTab(index).Send(ctx, r)
}

// Leave is for [ByHand]. It starts a navigation, whose outcome the person will see.
func (r *Run) Leave(start func(context.Context, provider.Page) error) {
	r.w.events.background.start(func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, r.w.opts.NavigationTimeout)
		defer cancel()
		_ = start(ctx, r.tab.Page)
	})
}

// A Mouse is the person's.
type Mouse struct {
	tab    *tabs.Tab
	At     provider.Point
	Screen provider.Rect
}

// Mouse returns where the window keeps that. A popup has a size of its own, and a phone's page a
// zoom, so the screen is measured if asked, and in another tab. A page that is loading keeps the last size.
func (r *Run) Mouse(ctx context.Context, measure bool) *Mouse {
	m := &r.w.mouse
	if m.tab != r.tab {
		facts := r.tab.Facts()
		*m, measure = Mouse{r.tab, provider.Point{X: -1}, provider.Rect{Width: float64(facts.Width), Height: float64(facts.Height)}}, true
	}
	if !measure {
		return m
	}
	ctx, cancel := context.WithTimeout(ctx, askPatience)
	defer cancel()
	if d, err := r.w.documents.in(ctx, r.tab, tabs.MainFrame); err == nil {
		if size, err := d.ScreenSize(ctx, r.HasTouchScreen()); err == nil {
			m.Screen = size
		}
	}
	return m
}

// DropGuards lets presses through to the frames in which an earlier click's guard would keep them from the page.
func (r *Run) DropGuards(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, askPatience)
	defer cancel()
	parallel(r.w.documents.shownIn(r.tab), func(_ int, d *Document) {
		if d.guarded {
			_, err := d.Disarm(ctx)
			d.guarded = err != nil
		}
	})
}

// A list is that of a select which a person has opened. The live view shows it, since no picture does.
type list struct {
	in      *Document
	options []inpage.Option
}

// List returns the options of that list, if there is one. It may be called at any time.
func (w *Window) List() []inpage.Option {
	if l := w.list.Load(); l != nil {
		return l.options
	}
	return nil
}

// LookForList comes after an input that may have opened one.
func (r *Run) LookForList(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, askPatience)
	defer cancel()
	var options []inpage.Option
	d, err := r.focused(ctx)
	if err == nil {
		options, _ = d.TakeOpenList(ctx) // the input may have left the page
	}
	r.w.list.Store(&list{d, options})
}

// Choose closes the list, and selects the option with that index, if there is one.
func (r *Run) Choose(ctx context.Context, index int) error {
	if l := r.w.list.Swap(nil); l != nil && len(l.options) > 0 {
		return l.in.ChooseListed(ctx, index)
	}
	return nil
}

func (r *Run) focused(ctx context.Context) (*Document, error) {
	d, err := r.w.documents.in(ctx, r.tab, tabs.MainFrame)
	if err != nil {
		return nil, err
	}
	return d.Focused(ctx)
}

// A typing is what a person has entered since they last did anything else.
type typing struct {
	text      []rune
	password  bool
	documents []*Document
}

// ExpectTyping comes before a person's text, and returns the document that will get it, or nil if it cannot tell.
func (r *Run) ExpectTyping(ctx context.Context, text string) *Document {
	brief, cancel := context.WithTimeout(ctx, askPatience)
	defer cancel()
	var password bool
	d, err := r.focused(brief)
	if err == nil {
		password, err = d.ExpectTyping(brief)
	}
	t := &r.w.typing
	if password != t.password {
		r.w.hideTyped(secrets.Field{Value: string(t.text)}, t.password)
		t.text, t.password = nil, password
	}
	if t.text = append(t.text, []rune(text)...); err != nil {
		return nil
	}
	if !slices.Contains(t.documents, d) {
		t.documents = append(t.documents, d)
	}
	return d
}

// ExpectBackspace is [Run.ExpectTyping] for that key.
func (r *Run) ExpectBackspace(ctx context.Context) {
	r.ExpectTyping(ctx, "")
	t := &r.w.typing
	t.text = t.text[:max(0, len(t.text)-1)]
}

// EndTyping comes before any other input, which may send a form or leave the page.
func (r *Run) EndTyping(ctx context.Context) { r.w.endTyping(ctx) }

// endTyping hides the keys, and also what the fields have made of them. A page that has gone can no longer tell the latter.
func (w *Window) endTyping(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, askPatience)
	defer cancel()
	w.hideTyped(secrets.Field{Value: string(w.typing.text)}, w.typing.password)
	for _, d := range w.typing.documents {
		fields, _ := d.TakeTyped(ctx)
		for _, f := range fields {
			w.hideTyped(f.Field, f.Password)
		}
	}
	w.typing = typing{}
}

func (w *Window) hideTyped(f secrets.Field, isPassword bool) {
	if isPassword {
		w.opts.Passwords.Saw(f)
	} else {
		w.opts.Passwords.Typed(f.Value)
	}
}
