// Package record writes a session so that it can be done again: as a test for package browsertest,
// or as the steps of package replay. Both pick the same rows, and expect the same changes.
package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/refs"
)

// A Page is what the recorder reads. [drive.Reader] is one.
type Page interface {
	Peek(context.Context) (*target.Page, error)
	PathTo(ctx context.Context, roots []*refs.Node, ref string, rowNames []string, fits func(locator.Path) bool) (locator.Path, error)
	TargetOf(ref string) refs.Target
	LocateIn(context.Context, []*refs.Node, locator.Path) ([]drive.Match, int, error)
	TellTimes(ctx context.Context, texts []string) ([]bool, error)
}

// SessionOptions are those of package browser that a test needs to see the same pages, and that hold no credentials.
type SessionOptions struct {
	Device                                 string
	Viewport                               Size
	Scale                                  float64
	UserAgent, Locale, TimeZone            string
	Dark, ReducedMotion, IgnoreHTTPSErrors bool
}

// A Size is a browser.Size.
type Size struct{ Width, Height int }

// A script is a recording in one of its forms.
type script interface {
	// begin finds the ways to a step's elements, while its refs still hold. The function that it
	// returns writes the step, in place of all that has been written since.
	begin(ctx context.Context, b *Begun, ref, to string) (write func(ctx context.Context, after view) error)
}

// A Recorder writes one recording. It is not safe for concurrent use.
type Recorder struct {
	// Note is what the caller should be told from the start, or "".
	Note string

	script script
	vault  *secrets.Vault

	typed    string // the latest text that was entered
	last     view   // after the latest step
	keying   *Begun // the first key of a password, while the latest step is one of its keys
	restless map[string]bool
}

// New returns a recorder that writes the steps of a .json file, or else adds a test to a file. What the vault hides stays out of it.
func New(path string, options SessionOptions, vault *secrets.Vault) (r *Recorder, err error) {
	r = &Recorder{vault: vault, restless: map[string]bool{}}
	if strings.HasSuffix(path, ".json") {
		r.script, r.Note, err = newErrand(path)
	} else {
		r.script, err = newTest(path, options)
	}
	return r, err
}

// A Begun is a step of which the recorder knows what came before. One that fails is never ended.
type Begun struct {
	*Recorder
	// AtOnce says that the step does not wait for its effects.
	AtOnce bool

	page    Page
	step    action.Step
	before  view
	answers []bool
	write   func(context.Context, view) error
}

// Begin looks at the page before a step, which names its elements by their refs.
func (r *Recorder) Begin(ctx context.Context, page Page, step action.Step) *Begun {
	b := &Begun{Recorder: r, page: page, before: look(ctx, page)}
	if r.last.Page != nil && b.before.URL == r.last.URL && step.Action != "wait" {
		for _, text := range b.before.newSince(r.last) {
			r.restless[withoutDigits(text.name)] = true
		}
	}
	b.write = r.script.begin(ctx, b, step.Ref, step.To)
	return b
}

// rowNames returns what a person may call the row of a ref, the likeliest first.
func (b *Begun) rowNames(ctx context.Context, ref string) []string {
	row := b.before.RowOf(b.before.Node(b.page.TargetOf(ref)))
	if row == nil {
		return nil
	}
	names := slices.DeleteFunc(b.before.RowNames(row), func(name string) bool { return !b.mayWrite(name) })
	times := b.timesAmong(ctx, names)
	return slices.DeleteFunc(names, func(name string) bool { return times[name] })
}

// mayWrite reports whether a page's text is free of secrets.
func (r *Recorder) mayWrite(text string) bool { return !r.vault.Mentions(text) }

// Answered says that the step opened a dialog, which was answered by rule.
func (b *Begun) Answered(accept bool) { b.answers = append(b.answers, accept) }

// End writes a step that has succeeded, from its redacted form.
func (b *Begun) End(ctx context.Context, step action.Step) error {
	b = b.joinKeys(step)
	if b.entersText() {
		b.typed = b.step.Text
	}
	b.last = look(ctx, b.page)
	return b.write(ctx, b.last)
}

func (b *Begun) entersText() bool { return b.step.Action == "fill" || b.step.Action == "type" }

// joinKeys returns what is to be written for a step. The keys of a password are one step that types it, written anew with each.
func (b *Begun) joinKeys(step action.Step) *Begun {
	switch first := b.keying; {
	case !secrets.HasPlaceholder(step.Key):
		b.step, b.keying = step, nil
	case first != nil && first.step.Text == step.Key:
		return first
	default:
		b.step, b.keying = action.Step{Action: "type", Ref: step.Ref, Text: step.Key}, b
	}
	return b
}

// stop returns what a recording says in place of a step that it cannot repeat, and the error that tells of it.
func (b *Begun) stop(reason string) (string, error) {
	return fmt.Sprintf("write the %s that was made here: %s", b.step.Action, reason), fmt.Errorf("it stops at this %s, because %s", b.step.Action, reason)
}
