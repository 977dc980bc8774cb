package browser

import (
	"cmp"
	"context"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

const waitLimit = time.Minute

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

func init() { verbs["wait"] = verb{check: checkWait, plan: planWait} }

func checkWait(step Step) error {
	switch {
	case step.MS < 0 || int64(step.MS) > waitLimit.Milliseconds():
		return fault.InvalidArgument.Errorf("ms must be from 0 to %d", waitLimit.Milliseconds())
	case step.MS == 0 && step.Text == "" && step.TextGone == "":
		return fault.InvalidArgument.Errorf("give ms, text or textGone to wait for")
	}
	return nil
}

func planWait(s *Session, step Step) (*drive.Action, error) {
	duration := time.Duration(step.MS) * time.Millisecond
	if step.Text == "" && step.TextGone == "" {
		return drive.Wait(duration), nil
	}
	return drive.WaitFor(step.Text, step.TextGone, cmp.Or(duration, s.options.NavigationTimeout)), nil
}
