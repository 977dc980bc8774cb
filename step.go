package browser

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

const batchLimit = 50

// A Step is an action as data. Action is the name of the tool, without its
// prefix, and the other fields are that tool's arguments; see the [Session]
// method of each for what they mean.
type Step struct {
	// Action is one of navigate, back, forward, reload, click, click_at, hover,
	// drag, fill, type, select_text, press, scroll, upload, resize, dialog, wait,
	// evaluate, open_tab, switch_tab and close_tab.
	Action string `json:"action"`

	URL       string    `json:"url,omitempty"`
	WaitFor   LoadState `json:"waitFor,omitempty"`
	Ref       string    `json:"ref,omitempty"`
	To        string    `json:"to,omitempty"`     // the ref to drag to
	Button    string    `json:"button,omitempty"` // "left", "right" or "middle"
	Double    bool      `json:"double,omitempty"`
	X         float64   `json:"x,omitempty"`
	Y         float64   `json:"y,omitempty"`
	Text      string    `json:"text,omitempty"`
	Slowly    bool      `json:"slowly,omitempty"`
	Key       string    `json:"key,omitempty"`
	Direction Direction `json:"direction,omitempty"`
	Amount    int       `json:"amount,omitempty"`
	Paths     []string  `json:"paths,omitempty"`
	Width     int       `json:"width,omitempty"`
	Height    int       `json:"height,omitempty"`
	Accept    bool      `json:"accept,omitempty"`
	TextGone  string    `json:"textGone,omitempty"`
	MS        int       `json:"ms,omitempty"`
	Index     int       `json:"index,omitempty"`

	Modifiers []string `json:"modifiers,omitempty"`
	Count     int      `json:"count,omitempty"`
	// Corner says that a hover or a drag is to the point X, Y though both are zero, which otherwise means no point.
	Corner     bool     `json:"corner,omitempty"`
	FromX      *float64 `json:"fromX,omitempty"`
	FromY      *float64 `json:"fromY,omitempty"`
	Via        []Point  `json:"via,omitempty"`
	Expression string   `json:"expression,omitempty"`
}

// A Point is in CSS pixels.
type Point = provider.Point

// point returns X and Y, or nil if the step has no point.
func (s Step) point() *Point {
	if s.X == 0 && s.Y == 0 && !s.Corner {
		return nil
	}
	return &Point{X: s.X, Y: s.Y}
}

// summary names a step in logs and errors. It leaves out text, which may be a password.
func (s Step) summary() string {
	return strings.Join(strings.Fields(strings.Join([]string{s.Action, s.Ref, s.To, s.URL, s.Key, string(s.Direction)}, " ")), " ")
}

// Do runs one step.
func (s *Session) Do(ctx context.Context, step Step) (*Snapshot, error) {
	if err := step.check(); err != nil {
		return nil, err
	}
	return s.act(ctx, step.summary(), func(ctx context.Context) error { return s.run(ctx, step) })
}

// Batch runs up to 50 steps, waiting after each, and returns one snapshot. It
// stops at the first step that fails, which the error names.
func (s *Session) Batch(ctx context.Context, steps ...Step) (*Snapshot, error) {
	if len(steps) == 0 || len(steps) > batchLimit {
		return nil, fault.InvalidArgument.Errorf("give 1 to %d steps", batchLimit)
	}
	failed := func(i int, err error, outcome string) error {
		code := cmp.Or(fault.Of(err), fault.BrowserFailed)
		reason := strings.TrimPrefix(err.Error(), string(code)+": ")
		return fault.Reword(fmt.Errorf("%w: %w", code, err), fmt.Sprintf("%s: step %d of %d (%s) failed, and %s: %s",
			code, i+1, len(steps), s.pool.vault.Mask(steps[i].summary()), outcome, reason))
	}
	var names []string
	for i, step := range steps {
		if err := step.check(); err != nil {
			return nil, failed(i, err, "no step was run")
		}
		names = append(names, step.summary())
	}
	return s.act(ctx, "batch: "+strings.Join(names, ", "), func(ctx context.Context) error {
		for i, step := range steps {
			if err := s.run(ctx, step); err != nil {
				return failed(i, err, "only the steps before it were run")
			}
		}
		return nil
	})
}

// A verb is one kind of step. Each registers itself in its own file, action_*.go.
type verb struct {
	// check may be nil. It finds what is wrong with the arguments before any step of a batch is run.
	check func(Step) error
	// plan returns the action, when the step's turn has come.
	plan func(*Session, Step) (*drive.Action, error)
}

var verbs = map[string]verb{}

func (s Step) check() error {
	v, known := verbs[s.Action]
	switch {
	case !known:
		return fault.InvalidArgument.Errorf("there is no action %.40q", s.Action)
	case v.check != nil:
		return v.check(s)
	}
	return nil
}

// run runs a step that has been checked. The caller holds the turn.
func (s *Session) run(ctx context.Context, step Step) error {
	if s.words != "" {
		s.words += ", "
	}
	s.words += s.inWords(step)
	action, err := verbs[step.Action].plan(s, step)
	if err != nil {
		return err
	}
	return s.recording(ctx, step, func() error { return s.window.Run(ctx, action) })
}
