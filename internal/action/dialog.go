package action

import "github.com/browser/browser/internal/drive"

// Dialog answers the open confirm or prompt dialog.
type Dialog struct {
	unchecked
	Accept bool
	Text   string
}

// Redacted implements [Action].
func (d Dialog) Redacted(*Scope) Step { return Step{Action: "dialog", Accept: d.Accept, Text: d.Text} }

// Plan implements [Action].
func (d Dialog) Plan(*Scope) (*drive.Action, error) { return drive.AnswerDialog(d.Accept, d.Text), nil }
