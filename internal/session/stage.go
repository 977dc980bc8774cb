package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/secrets"
)

// This file has what the live view sees of a session. None of it waits for the turn.

const (
	// ViewerLimit is how many may watch one session.
	ViewerLimit = 8
	// stepsKept is how many of the latest steps a viewer sees.
	stepsKept = 20
	// windowGap is how often a viewer looks whether a session that has no window has got one.
	windowGap = 100 * time.Millisecond
)

// A stage is safe for concurrent use.
type stage struct {
	mu      sync.Mutex
	window  *drive.Window // may be nil
	steps   []Step
	viewers []bool // whether each may drive
}

// A Scene is all that a viewer is told beside the picture. Its texts have no secrets, and most are a page's or a model's.
type Scene struct {
	Holder Holder       `json:"holder"`
	Reason string       `json:"reason"`
	Tabs   []SceneTab   `json:"tabs"`
	Dialog *SceneDialog `json:"dialog"`
	Steps  []Step       `json:"steps"`
	// Notes are those that have come while the agent is away, as on a page that the policy has blocked.
	Notes []string `json:"notes"`
}

// A SceneTab is a tab. Its title is the one that the agent last saw, or empty.
type SceneTab struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Current bool   `json:"current"`
}

// A SceneDialog is the one that waits for an answer.
type SceneDialog struct {
	ID      int    `json:"id"`
	Type    string `json:"type"`
	Message string `json:"message"`
	Default string `json:"default"`
	// Options are those of a select's list, whose Type is "list".
	Options []inpage.Option `json:"options"`
}

// A Step is a call that has ended.
type Step struct {
	At    time.Time `json:"at"`
	Words string    `json:"words"`
	// Failure is the code of its error, or empty.
	Failure string `json:"failure"`
}

func (g *stage) setWindow(w *drive.Window) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.window = w
}

func (g *stage) add(step Step) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.steps = append(g.steps[max(0, len(g.steps)-stepsKept+1):], step)
}

func (g *stage) look() (*drive.Window, []Step) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.window, slices.Clone(g.steps)
}

func (g *stage) hasDriver() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Contains(g.viewers, true)
}

// Publish is told of a link to the session's live view. No page of its browser can open that, and no text shows its token.
func (s *Session) Publish(link, token string) {
	s.pool.Policy.Bar(link)
	s.passwords.Saw(secrets.Field{Value: token})
}

// AfterEnd is [context.AfterFunc] for the session's life.
func (s *Session) AfterEnd(f func()) (stop func() bool) { return context.AfterFunc(s.alive, f) }

// Join counts a viewer in, unless there are [ViewerLimit] already.
func (s *Session) Join(mayDrive bool) (leave func(), ok bool) {
	g := &s.stage
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.viewers) == ViewerLimit {
		return nil, false
	}
	g.viewers = append(g.viewers, mayDrive)
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		at := slices.Index(g.viewers, mayDrive)
		g.viewers = slices.Delete(g.viewers, at, at+1)
	}, true
}

// Scene returns the present one.
func (s *Session) Scene() Scene {
	// In characters.
	const titleLimit, textLimit = 120, 4000
	excerpt := s.options.Secrets.Excerpt
	window, steps := s.stage.look()
	s.custody.mu.Lock()
	scene := Scene{Holder: s.custody.holder, Reason: excerpt(s.custody.reason, textLimit), Steps: steps}
	s.custody.mu.Unlock()
	if scene.Holder.isAway() {
		for _, note := range s.options.Notes.Waiting() {
			scene.Notes = append(scene.Notes, excerpt(note, textLimit))
		}
	}
	if window == nil {
		return scene
	}
	all, current := window.Strip()
	for _, t := range all {
		facts := t.Facts()
		scene.Tabs = append(scene.Tabs, SceneTab{excerpt(facts.Title, titleLimit), excerpt(address.WithoutPassword(facts.URL), textLimit), t == current})
	}
	if d, open := window.Dialog(); open {
		scene.Dialog = &SceneDialog{d.ID, d.Type, excerpt(d.Message, textLimit), excerpt(d.Default, textLimit), nil}
	} else if options := slices.Clone(window.List()); len(options) > 0 {
		for i := range options {
			options[i].Label = excerpt(options[i].Label, titleLimit)
		}
		scene.Dialog = &SceneDialog{Type: "list", Options: options}
	}
	return scene
}

// URL returns that of the current tab as [drive.Reader.Tabs] does, or "" if there is none. It is no call, and so no step.
func (s *Session) URL() string {
	if window, _ := s.stage.look(); window != nil {
		return s.options.Secrets.Mask(window.URL())
	}
	return ""
}

// NextFrame is [drive.Window.NextFrame] for whichever window the session has. It fails only with ctx.
func (s *Session) NextFrame(ctx context.Context, last *drive.Frame) (*drive.Frame, error) {
	for {
		if window, _ := s.stage.look(); window != nil {
			if frame, err := window.NextFrame(ctx, last); err == nil {
				return frame, nil
			}
		}
		if err := drive.Pause(ctx, windowGap); err != nil {
			return nil, err
		}
	}
}
