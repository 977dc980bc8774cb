// Package record writes a session as a test for package browsertest.
package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/refs"
)

// A Page is what the recorder reads. [drive.Reader] is one.
type Page interface {
	Peek(context.Context) (refs.Page, error)
	Paths(ctx context.Context, ref string) ([]locator.Path, error)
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

// A Recorder writes one test. It is not safe for concurrent use.
type Recorder struct {
	file    *file
	options SessionOptions
	vault   *secrets.Vault

	body     []string
	first    *url.URL // nil until the test has visited a page
	typed    string   // the latest text that was entered
	last     view     // after the latest step
	keying   *Begun   // the first key of a password, while the latest step is one of its keys
	restless map[string]bool
}

// New returns a recorder that adds a test to a file. What the vault hides stays out of it.
func New(path string, options SessionOptions, vault *secrets.Vault) (*Recorder, error) {
	f, err := openFile(path)
	return &Recorder{file: f, options: options, vault: vault, restless: map[string]bool{}}, err
}

// A Begun is a step of which the recorder knows what came before. One that fails is never ended.
type Begun struct {
	*Recorder
	// AtOnce says that the step does not wait for its effects.
	AtOnce bool

	page        Page
	step        action.Step
	line        int // of the body, at which the step's own begin
	before      view
	subject, to found
	answers     []string
}

// A found is an element and the way to it. The path is nil if there is none.
type found struct {
	path locator.Path
	drive.Match
}

// Begin looks at the page while the step's refs still hold.
func (r *Recorder) Begin(ctx context.Context, page Page, step action.Step) *Begun {
	b := &Begun{Recorder: r, page: page, line: len(r.body), before: r.look(ctx, page)}
	if b.before.url == r.last.url && step.Action != "wait" {
		for _, text := range b.before.newSince(r.last) {
			r.restless[withoutDigits(text.name)] = true
		}
	}
	b.subject, b.to = b.find(ctx, step.Ref), b.find(ctx, step.To)
	return b
}

// find returns the plainest path that leads to a ref's element and to no other, in any frame.
func (b *Begun) find(ctx context.Context, ref string) found {
	if ref == "" {
		return found{}
	}
	paths, _ := b.page.Paths(ctx, ref) // the step will fail for the same reason
	paths = slices.DeleteFunc(paths, b.revealsSecret)
	target := b.page.TargetOf(ref)
	for _, counted := range []bool{false, true} {
		for _, path := range paths {
			if counted && path[len(path)-1].Kind == locator.Nth {
				path = path[:len(path)-1]
			}
			matches, count, _ := b.page.LocateIn(ctx, b.before.roots, path)
			if count == 1 && matches[0].Target.Document == target.Document {
				return found{path, matches[0]}
			}
			if at := slices.IndexFunc(matches, func(m drive.Match) bool { return m.Target == target }); counted && at >= 0 {
				return found{path.Then(locator.Step{Kind: locator.Nth, Index: at}), matches[at]}
			}
		}
	}
	return found{}
}

func (r *Recorder) revealsSecret(path locator.Path) bool {
	return slices.ContainsFunc(path, func(s locator.Step) bool { return r.vault.Mentions(s.Text.Words()) || r.revealsSecret(s.Inner) })
}

// Answered says that the step opened a dialog, which was answered by rule.
func (b *Begun) Answered(accept bool) {
	b.answers = append(b.answers, fmt.Sprintf(`page.AnswerDialog(%v, "")`, accept))
}

// End writes a step that has succeeded, from its redacted form.
func (b *Begun) End(ctx context.Context, step action.Step) error {
	b = b.joinKeys(step)
	after := b.look(ctx, b.page)
	b.last = after
	if reason := b.obstacle(); reason != "" {
		b.body = append(b.body, "", fmt.Sprintf("t.Fatal(%q)", fmt.Sprintf("write the %s that was made here: %s", b.step.Action, reason)))
		return errors.Join(fmt.Errorf("the test stops at this %s, because %s", b.step.Action, reason), b.save())
	}
	lines := b.action(ctx, after)
	if lines == nil {
		return nil
	}
	if len(b.body) > 0 && b.step.Action != "wait" {
		b.body = append(b.body, "")
	}
	b.body = append(b.body, slices.Concat(lines, b.answers, b.assertions(ctx, after))...)
	return b.save()
}

// joinKeys returns what is to be written for a step. The keys of a password are one step that types it, written anew with each.
func (b *Begun) joinKeys(step action.Step) *Begun {
	switch first := b.keying; {
	case !secrets.HasPlaceholder(step.Key):
		b.step, b.keying = step, nil
	case first != nil && first.step.Text == step.Key:
		b.body = b.body[:first.line]
		return first
	default:
		b.step, b.keying = action.Step{Action: "type", Ref: step.Ref, Text: step.Key}, b
	}
	return b
}

// obstacle returns why no line can repeat the step, or "".
func (b *Begun) obstacle() string {
	switch {
	case b.step.Ref != "" && b.subject.path == nil || b.step.To != "" && b.to.path == nil:
		return "no locator finds its element"
	case !b.step.IsKnown() && !slices.Contains(bareMethods, b.step.Action):
		return "no step stands for it"
	}
	return ""
}

func (r *Recorder) save() error { return r.file.write(r.body) }

// visit returns the line that opens the test's first page.
func (r *Recorder) visit(target string) string {
	options := "nil"
	if r.options != (SessionOptions{}) {
		options = "&browsertest.Options{Session: " + r.literal(r.options) + "}"
	}
	line := fmt.Sprintf("page := browsertest.Visit(t, %s, %s)", r.address(target), options)
	r.first, _ = url.Parse(address.WithoutPassword(target)) // it has been loaded
	return line
}

// address returns Go for a URL, which is relative if it is on the first page's site.
func (r *Recorder) address(text string) string {
	u, err := url.Parse(address.WithoutPassword(text))
	if err == nil && r.first != nil && u.Scheme == r.first.Scheme && u.Host == r.first.Host && !strings.HasPrefix(u.Path, "//") {
		u.Scheme, u.Host, u.User, u.Path = "", "", nil, cmp.Or(u.Path, "/")
		text = u.String()
	}
	return r.text(r.vault.InData().Mask(text))
}
