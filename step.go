package browser

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

const (
	batchLimit    = 50
	waitLimit     = time.Minute
	defaultScroll = 600
	scrollLimit   = 10_000_000
)

// A Step is an action as data. Action is the name of the tool, without its
// prefix, and the other fields are that tool's arguments; see the [Session]
// method of each for what they mean.
type Step struct {
	// Action is one of navigate, back, forward, reload, click, click_at, hover,
	// drag, fill, press, scroll, upload, resize, dialog, wait, open_tab,
	// switch_tab and close_tab.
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
}

func (s Step) with(opts []ClickOption) Step {
	for _, apply := range opts {
		apply(&s)
	}
	return s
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
	return s.act(ctx, step.summary(), func(ctx context.Context) error { return actions[step.Action](ctx, s, step) })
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
			if err := actions[step.Action](ctx, s, step); err != nil {
				return failed(i, err, "only the steps before it were run")
			}
		}
		return nil
	})
}

// check finds what is wrong with a step without the browser.
func (s Step) check() error {
	wrong := fault.InvalidArgument.Errorf
	_, scrolls := scrollUnits[s.Direction]
	switch {
	case actions[s.Action] == nil:
		return wrong("there is no action %.40q", s.Action)
	case s.Button != "" && s.Button != "left" && s.Button != "right" && s.Button != "middle":
		return wrong("the button %.40q is none of left, right, middle", s.Button)
	case s.Action == "scroll" && !scrolls:
		return wrong("the direction %.40q is none of up, down, left, right", s.Direction)
	case s.Amount < 0 || s.Amount > scrollLimit:
		return wrong("the amount must be from 1 to %d pixels", scrollLimit)
	case s.MS < 0 || int64(s.MS) > waitLimit.Milliseconds():
		return wrong("ms must be from 0 to %d", waitLimit.Milliseconds())
	case s.Action == "wait" && s.MS == 0 && s.Text == "" && s.TextGone == "":
		return wrong("give ms, text or textGone to wait for")
	case s.Action == "resize":
		return Size{s.Width, s.Height}.check()
	}
	return nil
}

var scrollUnits = map[Direction]provider.Point{Up: {Y: -1}, Down: {Y: 1}, Left: {X: -1}, Right: {X: 1}}

func (s Step) until() drive.Until { return drive.Until(cmp.Or(s.WaitFor, Load)) }

func (s Step) button() provider.Button { return cmp.Or(provider.Button(s.Button), provider.Left) }

func (s Step) clicks() int {
	if s.Double {
		return 2
	}
	return 1
}

var actions = map[string]func(ctx context.Context, s *Session, step Step) error{
	"navigate": func(ctx context.Context, s *Session, step Step) error {
		return s.window.Navigate(ctx, strings.TrimSpace(step.URL), step.until())
	},
	"open_tab": func(ctx context.Context, s *Session, step Step) error {
		return s.window.OpenTab(ctx, strings.TrimSpace(step.URL), step.until())
	},
	"back":       func(ctx context.Context, s *Session, _ Step) error { return s.window.Traverse(ctx, -1) },
	"forward":    func(ctx context.Context, s *Session, _ Step) error { return s.window.Traverse(ctx, 1) },
	"reload":     func(ctx context.Context, s *Session, _ Step) error { return s.window.Traverse(ctx, 0) },
	"switch_tab": func(ctx context.Context, s *Session, step Step) error { return s.window.SwitchTab(ctx, step.Index) },
	"close_tab":  func(ctx context.Context, s *Session, step Step) error { return s.window.CloseTab(ctx, step.Index) },
	"hover":      func(ctx context.Context, s *Session, step Step) error { return s.window.Hover(ctx, step.Ref) },
	"drag":       func(ctx context.Context, s *Session, step Step) error { return s.window.Drag(ctx, step.Ref, step.To) },
	"press":      func(ctx context.Context, s *Session, step Step) error { return s.window.Press(ctx, step.Key, step.Ref) },
	"click": func(ctx context.Context, s *Session, step Step) error {
		return s.window.Click(ctx, step.Ref, step.button(), step.clicks())
	},
	"click_at": func(ctx context.Context, s *Session, step Step) error {
		return s.window.ClickAt(ctx, step.Ref, provider.Point{X: step.X, Y: step.Y}, step.button(), step.clicks())
	},
	"fill": func(ctx context.Context, s *Session, step Step) error {
		return s.window.Fill(ctx, step.Ref, step.Text, step.Slowly)
	},
	"scroll": func(ctx context.Context, s *Session, step Step) error {
		unit, amount := scrollUnits[step.Direction], float64(cmp.Or(step.Amount, defaultScroll))
		return s.window.Scroll(ctx, step.Ref, provider.Point{X: unit.X * amount, Y: unit.Y * amount})
	},
	"upload": func(ctx context.Context, s *Session, step Step) error {
		return s.window.Upload(ctx, step.Ref, s.pool.UploadDirs, step.Paths)
	},
	"resize": func(ctx context.Context, s *Session, step Step) error {
		return s.window.Resize(ctx, step.Width, step.Height)
	},
	"dialog": func(ctx context.Context, s *Session, step Step) error {
		return s.window.AnswerDialog(ctx, step.Accept, step.Text)
	},
	"wait": wait,
}

func wait(ctx context.Context, s *Session, step Step) error {
	duration := time.Duration(step.MS) * time.Millisecond
	if step.Text != "" || step.TextGone != "" {
		return s.window.WaitFor(ctx, step.Text, step.TextGone, cmp.Or(duration, s.options.NavigationTimeout))
	}
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
