package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/locator"
)

// A test is a recording as Go.
type test struct {
	file    *file
	options SessionOptions
	body    []string
	first   *url.URL // nil until the test has visited a page
}

func newTest(path string, options SessionOptions) (*test, error) {
	f, err := openFile(path)
	return &test{file: f, options: options}, err
}

// A testStep is a step of a test.
type testStep struct {
	*test
	*Begun
	line        int // of the body, at which the step's own begin
	subject, to found
}

// A found is an element and the way to it. The path is nil if there is none.
type found struct {
	path locator.Path
	drive.Match
}

func (t *test) begin(ctx context.Context, begun *Begun, ref, to string) func(context.Context, view) error {
	b := &testStep{test: t, Begun: begun, line: len(t.body)}
	b.subject, b.to = b.find(ctx, ref), b.find(ctx, to)
	return b.add
}

func (b *testStep) find(ctx context.Context, ref string) found {
	if ref == "" {
		return found{}
	}
	path, _ := b.page.PathTo(ctx, b.before.Roots, ref, b.rowNames(ctx, ref), b.mayWritePath) // the step will fail for the same reason
	if path == nil {
		return found{}
	}
	matches, count, _ := b.page.LocateIn(ctx, b.before.Roots, path)
	if count != 1 {
		return found{}
	}
	return found{path, matches[0]}
}

func (b *testStep) mayWritePath(path locator.Path) bool {
	return !slices.ContainsFunc(path, func(s locator.Step) bool { return !b.mayWrite(s.Text.Words()) || !b.mayWritePath(s.Inner) })
}

func (b *testStep) add(ctx context.Context, after view) error {
	b.body = b.body[:b.line]
	if reason := b.obstacle(); reason != "" {
		task, err := b.stop(reason)
		b.body = append(b.body, "", fmt.Sprintf("t.Fatal(%q)", task))
		return errors.Join(err, b.file.write(b.body))
	}
	lines := b.action(ctx, after)
	if lines == nil {
		return nil
	}
	if len(b.body) > 0 && b.step.Action != "wait" {
		b.body = append(b.body, "")
	}
	for _, accept := range b.answers {
		lines = append(lines, fmt.Sprintf(`page.AnswerDialog(%v, "")`, accept))
	}
	b.body = slices.Concat(b.body, lines, b.assertions(ctx, after))
	return b.file.write(b.body)
}

// obstacle returns why no line can repeat the step, or "".
func (b *testStep) obstacle() string {
	switch {
	case b.step.Action == "wait":
	case b.step.Ref != "" && b.subject.path == nil || b.step.To != "" && b.to.path == nil:
		return "no locator finds its element"
	case !b.step.IsKnown() && !slices.Contains(bareMethods, b.step.Action):
		return "no step stands for it"
	case b.vault.HasCode(b.step.Text):
		return "it enters a one-time code"
	}
	return ""
}

// visit returns the line that opens the test's first page.
func (b *testStep) visit(target string) string {
	options := "nil"
	if b.options != (SessionOptions{}) {
		options = "&browsertest.Options{Session: " + b.literal(b.options) + "}"
	}
	line := fmt.Sprintf("page := browsertest.Visit(t, %s, %s)", b.address(target), options)
	b.first, _ = url.Parse(address.WithoutPassword(target)) // it has been loaded
	return line
}

// address returns Go for a URL, which is relative if it is on the first page's site.
func (b *testStep) address(text string) string {
	return b.text(b.vault.InData().Mask(relative(text, b.first)))
}

// relative returns a URL without its site, if that is the one of base, which may be nil.
func relative(text string, base *url.URL) string {
	u, err := url.Parse(address.WithoutPassword(text))
	if err != nil || base == nil || u.Scheme != base.Scheme || u.Host != base.Host || strings.HasPrefix(u.Path, "//") {
		return text
	}
	u.Scheme, u.Host, u.User, u.Path = "", "", nil, cmp.Or(u.Path, "/")
	return u.String()
}
