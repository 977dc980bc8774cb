package drive

import (
	"cmp"
	"context"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// stormSize is how many dialogs in a row show that the page will never stop.
const stormSize = 20

type openDialog struct {
	provider.Dialog
	tab *tab // nil if the provider cannot tell
}

func (w *Window) dialogOpened(t *tab, dialog provider.Dialog) {
	d := openDialog{dialog, t}
	if t != nil && w.action.dismissing && d.Type != "beforeunload" {
		t.nagging = true
	}
	switch {
	case d.Type == "alert" || d.Type == "beforeunload":
		w.answer(d, true, "")
	case w.Answer != nil:
		w.answer(d, *w.Answer, d.Default)
	case w.action.dismissing:
		w.answer(d, false, "")
	default:
		w.dialogs = append(w.dialogs, d)
	}
}

// answer closes a dialog on the caller's behalf. The lock is held.
func (w *Window) answer(d openDialog, accept bool, text string) {
	verb := "dismissed"
	if accept {
		verb = "accepted"
	}
	w.Notes.Addf("%s dialog %s was %s", d.Type, w.quote(d.Message), verb)
	if w.action.dialogs++; w.action.dialogs >= stormSize && d.tab != nil {
		d.tab.nagging = true
		w.interrupt(d.tab, mainFrame, "a script opened dialog after dialog and was stopped")
	}
	w.spawn(w.patience(), func(ctx context.Context) {
		if d.Answer(ctx, accept, text) == nil || d.tab == nil {
			return
		}
		// Mostly the dialog has closed with its page. But one that opens just as
		// the next page is ready can no longer be answered, and keeps that page out.
		w.await(ctx, recovery, func() bool { return !d.tab.navigating[mainFrame].started })
		w.locked(func() { d.tab.crashed = d.tab.crashed || d.tab.navigating[mainFrame].started })
	})
}

// dialogNote describes the dialog that waits for the caller. The lock is held.
func (w *Window) dialogNote() string {
	d := w.dialogs[0]
	note := d.Type + " dialog " + w.quote(d.Message)
	if d.Default != "" {
		note += " with the text " + w.quote(d.Default)
	}
	return note + " is open and hides the page; answer it with dialog (any other action dismisses it)"
}

// AnswerDialog answers the open dialog, and waits for what the page does next.
func (w *Window) AnswerDialog(ctx context.Context, accept bool, text string) error {
	var d *openDialog
	w.locked(func() {
		if len(w.dialogs) > 0 {
			d, w.dialogs = &w.dialogs[0], w.dialogs[1:]
			w.action = action{began: time.Now(), running: true}
		}
	})
	if d == nil {
		return fault.InvalidArgument.Errorf("no dialog is open; a dialog drawn by the page has refs in the snapshot")
	}
	defer w.end()
	bounded, cancel := context.WithTimeout(ctx, w.patience())
	defer cancel()
	if err := d.Answer(bounded, accept, cmp.Or(text, d.Default)); err != nil {
		return err
	}
	_, err := w.settle(ctx, false)
	return err
}
