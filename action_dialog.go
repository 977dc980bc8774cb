package browser

import (
	"context"

	"github.com/browser/browser/internal/drive"
)

// AnswerDialog answers the confirm or prompt dialog that a snapshot has noted.
// An empty text keeps a prompt's default.
func (s *Session) AnswerDialog(ctx context.Context, accept bool, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "dialog", Accept: accept, Text: text})
}

func init() {
	verbs["dialog"] = verb{plan: func(_ *Session, step Step) (*drive.Action, error) {
		return drive.AnswerDialog(step.Accept, step.Text), nil
	}}
}
