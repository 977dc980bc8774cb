package drive

import (
	"context"
	"slices"
	"time"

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
	w.mouse = mouse{}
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

// Screen is [Run.Viewport], which it spares a page that is loading. Only a phone's may be zoomed out.
func (r *Run) Screen(ctx context.Context) (provider.Rect, error) {
	if r.HasTouchScreen() {
		return r.Viewport(ctx)
	}
	facts := r.tab.Facts()
	return provider.Rect{Width: float64(facts.Width), Height: float64(facts.Height)}, nil
}

// LastPoint returns where the window keeps the place of the person's mouse in the tab.
func (r *Run) LastPoint() *provider.Point {
	m := &r.w.mouse
	if m.tab != r.tab {
		*m = mouse{r.tab, provider.Point{X: -1}}
	}
	return &m.at
}

// A mouse is the person's.
type mouse struct {
	tab *tabs.Tab
	at  provider.Point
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
	d, err := r.w.documents.in(brief, r.tab, tabs.MainFrame)
	if err == nil {
		d, err = d.Focused(brief)
	}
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
