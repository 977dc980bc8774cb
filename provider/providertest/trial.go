package providertest

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testsite"
)

// A trial is one case's session, site and latest view.
type trial struct {
	*testing.T
	ctx     context.Context
	browser browser.Browser
	config  browser.Config
	gaps    *gaps
	site    *testsite.Site
	s       *browser.Session
	view    *browser.Snapshot
}

func newTrial(t *testing.T, b browser.Browser, cfg browser.Config, gaps *gaps) *trial {
	tr := &trial{T: t, ctx: t.Context(), browser: b, config: cfg, gaps: gaps, site: testsite.New(t)}
	tr.newSession("", nil)
	return tr
}

// newSession makes another session the trial's own.
func (t *trial) newSession(name string, opts *browser.SessionOptions) {
	t.Helper()
	owner := t.Name() + name
	var err error
	t.s, err = t.browser.Session(t.ctx, owner, opts)
	t.ok(err)
	t.Cleanup(func() { t.ok(t.browser.Release(context.WithoutCancel(t.ctx), owner)) })
}

func (t *trial) ok(err error) {
	t.Helper()
	if err != nil {
		t.endAtGap(err)
		t.Fatal(err)
	}
}

// see keeps the view that an action returned.
func (t *trial) see(view *browser.Snapshot, err error) {
	t.Helper()
	t.ok(err)
	t.view = view
}

// open loads a page with a paragraph at its end that say() writes to.
func (t *trial) open(html string) {
	t.Helper()
	const prelude = `<script>const say = (text) => { document.getElementById('out').textContent = 'said ' + text }</script>`
	t.see(t.s.Navigate(t.ctx, t.site.Add("/", prelude+html+"<p id=out></p>")))
}

// ref returns the ref of the first line whose name has that text.
func (t *trial) ref(name string) string {
	t.Helper()
	for _, l := range t.view.Lines {
		if l.Ref != "" && strings.Contains(l.Name, name) {
			return l.Ref
		}
	}
	t.Fatalf("no ref for %q in\n%s", name, t.view)
	return ""
}

func (t *trial) click(name string, opts ...browser.ClickOption) {
	t.Helper()
	t.see(t.s.Click(t.ctx, t.ref(name), opts...))
}

func (t *trial) fill(name, text string) {
	t.Helper()
	t.see(t.s.Fill(t.ctx, t.ref(name), text))
}

func (t *trial) look() {
	t.Helper()
	t.see(t.s.Snapshot(t.ctx, nil))
}

func (t *trial) shows(texts ...string) {
	t.Helper()
	t.contains(t.view.String(), texts...)
}

func (t *trial) contains(whole string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(whole, part) {
			t.Fatalf("no %q in\n%s", part, whole)
		}
	}
}

func (t *trial) hides(texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(t.view.String(), text) {
			t.Fatalf("%q is in\n%s", text, t.view)
		}
	}
}

// quiet checks that the view has no note, which means something only if the ordinary case has none.
func (t *trial) quiet() {
	t.Helper()
	t.hides("Note:")
}

// said checks the last thing that the page passed to say().
func (t *trial) said(text string) {
	t.Helper()
	t.shows(`"said ` + text + `"`)
}

func (t *trial) equal(got, want any) {
	t.Helper()
	if got != want {
		t.Fatalf("got:\n%v\nwant:\n%v", got, want)
	}
}

// fails returns a check that a call gave an error of a kind, with some words in it.
func (t *trial) fails(kind error, words ...string) func(any, error) {
	return func(result any, err error) {
		t.Helper()
		if !errors.Is(err, kind) || !strings.HasPrefix(err.Error(), kind.Error()+": ") {
			t.endAtGap(err)
			t.Fatalf("got %v and the error %v, want %v", result, err, kind)
		}
		t.contains(err.Error(), words...)
	}
}

func (t *trial) eval(expression string) string {
	t.Helper()
	value, err := t.s.Evaluate(t.ctx, expression)
	t.ok(err)
	return string(value)
}
