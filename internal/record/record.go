// Package record writes a session as a test for package browsertest.
package record

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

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
	Locate(context.Context, locator.Path, drive.Depth) ([]drive.Match, int, error)
}

// A Step is an action that is about to run.
type Step struct {
	Action, Ref, To string
	// Value is the browser.Step.
	Value any
}

// A Recorder writes one test. It is not safe for concurrent use.
type Recorder struct {
	file    *file
	options any // the browser.SessionOptions of the test
	mask    func(string) string

	body      []string
	first     *url.URL // nil until the test has visited a page
	passwords []string // as they were typed; each is the variable that passwordVariable names
	typed     string   // the latest text that was entered
	last      view     // after the latest step
	restless  map[string]bool
}

// New returns a recorder that adds a test to a file. Mask turns secrets into their placeholders.
func New(path string, options any, mask func(string) string) (*Recorder, error) {
	f, err := openFile(path)
	return &Recorder{file: f, options: options, mask: mask, restless: map[string]bool{}}, err
}

// A Begun is a step of which the recorder knows what came before. One that fails is never ended.
type Begun struct {
	*Recorder
	page        Page
	step        Step
	arguments   arguments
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
func (r *Recorder) Begin(ctx context.Context, page Page, step Step) *Begun {
	b := &Begun{Recorder: r, page: page, step: step, before: r.look(ctx, page)}
	encoded, _ := json.Marshal(step.Value) // plain data
	_ = json.Unmarshal(encoded, &b.arguments)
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
			matches, count, _ := b.page.Locate(ctx, path, drive.WithoutRefs)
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
	return slices.ContainsFunc(path, func(s locator.Step) bool { return r.isSecret(s.Text.Words()) || r.revealsSecret(s.Inner) })
}

func (r *Recorder) isSecret(text string) bool {
	return secrets.HasPlaceholder(r.hide(text))
}

// hide returns text with a placeholder for each secret and password.
func (r *Recorder) hide(text string) string {
	for i, password := range r.passwords {
		for _, spelling := range []string{password, url.QueryEscape(password)} {
			// A short one would turn up by chance.
			if len(password) >= 4 || text == password {
				text = strings.ReplaceAll(text, spelling, secrets.Placeholder(passwordVariable(i)))
			}
		}
	}
	return r.mask(text)
}

func passwordVariable(index int) string {
	if index == 0 {
		return "PASSWORD"
	}
	return fmt.Sprintf("PASSWORD_%d", index+1)
}

func (r *Recorder) learnPassword(text string) {
	if text != "" && !secrets.HasPlaceholder(text) && !slices.Contains(r.passwords, text) {
		r.passwords = append(r.passwords, text)
	}
}

// Answered says that the step opened a dialog, which was answered by rule.
func (b *Begun) Answered(accept bool) {
	b.answers = append(b.answers, fmt.Sprintf(`page.AnswerDialog(%v, "")`, accept))
}

// End writes a step that has succeeded.
func (b *Begun) End(ctx context.Context) error {
	after := b.look(ctx, b.page)
	b.last = after
	if b.step.Ref != "" && b.subject.path == nil || b.step.To != "" && b.to.path == nil {
		b.body = append(b.body, "", fmt.Sprintf(`t.Fatal("write the %s that was made here: no locator finds its element")`, b.step.Action))
		return errors.Join(fmt.Errorf("no locator finds the element of this %s, so the test stops here", b.step.Action), b.save())
	}
	if b.arguments.Text != "" && (slices.Contains(b.subject.States, "password") || b.step.Ref == "" && b.focusIsOnPassword(ctx)) {
		b.learnPassword(b.arguments.Text)
	}
	action := b.action(ctx, after)
	if action == nil {
		return nil
	}
	if len(b.body) > 0 && b.step.Action != "wait" {
		b.body = append(b.body, "")
	}
	b.body = slices.Concat(b.body, action, b.answers, b.assertions(ctx, after))
	return b.save()
}

func (b *Begun) focusIsOnPassword(ctx context.Context) bool {
	fields, _, _ := b.page.Locate(ctx, locator.Path{{Kind: locator.Role, Role: "textbox"}}, drive.WithDetails)
	return slices.ContainsFunc(fields, func(m drive.Match) bool { return m.Focused && slices.Contains(m.States, "password") })
}

func (r *Recorder) save() error { return r.file.write(r.body) }

// visit returns the line that opens the test's first page.
func (r *Recorder) visit(address string) string {
	options := "nil"
	if !reflect.ValueOf(r.options).IsZero() {
		options = "&browsertest.Options{Session: " + r.literal(reflect.ValueOf(r.options)) + "}"
	}
	line := fmt.Sprintf("page := browsertest.Visit(t, %s, %s)", r.address(address), options)
	r.first, _ = url.Parse(address) // it has been loaded
	return line
}

// address returns Go for a URL, which is relative if it is on the first page's site.
func (r *Recorder) address(text string) string {
	u, err := url.Parse(text)
	if err != nil {
		return r.text(text)
	}
	if password, ok := u.User.Password(); ok {
		r.learnPassword(password)
	}
	if r.first != nil && u.Scheme == r.first.Scheme && u.Host == r.first.Host && !strings.HasPrefix(u.Path, "//") {
		u.Scheme, u.Host, u.User, u.Path = "", "", nil, cmp.Or(u.Path, "/")
		text = u.String()
	}
	return r.text(text)
}
