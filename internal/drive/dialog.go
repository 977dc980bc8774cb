package drive

import (
	"cmp"
	"context"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/internal/tabs"
)

// AnswerDialog returns the action that answers the open dialog. The frames are
// still armed for the action that the dialog halted.
func AnswerDialog(accept bool, text string) *Action {
	var dialog tabs.Dialog
	return &Action{
		manner: manner{leavesDialog: true, needsAnswer: true, ready: func(_ context.Context, r *Run) error {
			var open bool
			if dialog, open = r.w.state.TakeDialog(); !open {
				return fault.InvalidArgument.Errorf("no dialog is open; a dialog drawn by the page has refs in the snapshot")
			}
			r.w.state.Resume(time.Now())
			return nil
		}},
		Send: func(ctx context.Context, r *Run) error {
			ctx, cancel := context.WithTimeout(ctx, r.w.opts.freezeLimit())
			defer cancel()
			return dialog.Answer(ctx, accept, cmp.Or(text, dialog.Default))
		},
	}
}

// dialogNote describes a dialog that waits for the caller.
func dialogNote(d tabs.Dialog, notes *notes.List) string {
	note := d.Type + " dialog " + notes.Quote(d.Message)
	if d.Default != "" {
		note += " with the text " + notes.Quote(d.Default)
	}
	return note + " is open and hides the page; answer it with dialog (any other action dismisses it)"
}
