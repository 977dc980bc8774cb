package browsertest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/browser/browser"
)

// retryGap is the pause between two tries of an assertion.
const retryGap = 50 * time.Millisecond

// A Page is the current tab of one test's session. Like the methods of
// [testing.T] that stop a test, its methods are for the test's own goroutine.
type Page struct {
	t       testing.TB
	ctx     context.Context
	session *browser.Session
	base    string
	timeout time.Duration

	mu     sync.Mutex
	stubs  []*http.ServeMux
	errors []string // on the console
}

// wire returns opts with the page listening to the console and answering for its stubs.
func (p *Page) wire(opts browser.SessionOptions) *browser.SessionOptions {
	onConsole, stub := opts.OnConsole, opts.Stub
	opts.OnConsole = func(m browser.ConsoleMessage) {
		p.mu.Lock()
		if m.Level == "error" && len(p.errors) < 100 {
			p.errors = append(p.errors, m.Text)
		}
		p.mu.Unlock()
		if onConsole != nil {
			onConsole(m)
		}
	}
	opts.Stub = func(r *http.Request) *http.Response {
		defer func() {
			if cause := recover(); cause != nil {
				if cause != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
					p.t.Errorf("the stub for %s panicked: %v\n%s", r.URL, cause, debug.Stack())
				}
				panic(http.ErrAbortHandler)
			}
		}()
		if response := p.stubbed(r); response != nil || stub == nil {
			return response
		}
		return stub(r)
	}
	return &opts
}

// Stub makes a handler answer the requests that match a pattern of
// [http.ServeMux], such as "GET /api/items/{id}" or "pay.example.com/". The
// latest stub that matches wins.
func (p *Page) Stub(pattern string, handler http.Handler) {
	mux := http.NewServeMux()
	mux.Handle(pattern, handler)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stubs = append(p.stubs, mux)
}

func (p *Page) stubbed(r *http.Request) *http.Response {
	p.mu.Lock()
	stubs := slices.Clone(p.stubs)
	p.mu.Unlock()
	for _, mux := range slices.Backward(stubs) {
		if _, pattern := mux.Handler(r); pattern != "" {
			recorder := httptest.NewRecorder()
			mux.ServeHTTP(recorder, r)
			return recorder.Result()
		}
	}
	return nil
}

// Session returns the session, for what a Page has no method for. Use [Locator.Ref] with it.
func (p *Page) Session() *browser.Session { return p.session }

// resolve returns a URL that may be relative to the first one opened.
func (p *Page) resolve(target string) string {
	base, err := url.Parse(p.base)
	if err == nil {
		base, err = base.Parse(target)
	}
	if err != nil {
		return target // navigating says what is wrong with it
	}
	return base.String()
}

// Goto loads a URL, which may be relative to the first one opened.
func (p *Page) Goto(url string) {
	p.t.Helper()
	p.do(browser.Step{Action: "navigate", URL: p.resolve(url)})
}

// Press presses a key or chord on whatever has the focus.
func (p *Page) Press(key string) {
	p.t.Helper()
	p.do(browser.Step{Action: "press", Key: key})
}

// AnswerDialog answers the confirm or prompt dialog that is open.
func (p *Page) AnswerDialog(accept bool, text string) {
	p.t.Helper()
	p.do(browser.Step{Action: "dialog", Accept: accept, Text: text})
}

func (p *Page) do(step browser.Step) {
	p.t.Helper()
	if _, err := p.session.Do(p.ctx, step); err != nil {
		p.fail(nil, fmt.Errorf("%s: %w", step.Action, err))
	}
}

// ExpectURL waits until the page has a URL, which may be relative to the first one opened.
func (p *Page) ExpectURL(want string) {
	p.t.Helper()
	p.eventually(nil, func() error {
		tabs, err := p.session.Tabs(p.ctx)
		for _, tab := range tabs {
			if tab.Current && tab.URL != p.resolve(want) {
				return fmt.Errorf("the URL is %s, want %s", tab.URL, p.resolve(want))
			}
		}
		return err
	})
}

// ExpectNoConsoleErrors fails if there has been a console error, an uncaught
// exception or a failed request, other than those that contain an ignored text.
func (p *Page) ExpectNoConsoleErrors(ignored ...string) {
	p.t.Helper()
	_, err := p.session.Tabs(p.ctx) // the page's messages arrive before its answer
	p.mu.Lock()
	unexpected := slices.DeleteFunc(slices.Clone(p.errors), func(text string) bool {
		return slices.ContainsFunc(ignored, func(part string) bool { return strings.Contains(text, part) })
	})
	p.mu.Unlock()
	if len(unexpected) > 0 {
		err = fmt.Errorf("the console has errors: %q", unexpected)
	}
	if err != nil {
		p.fail(nil, err)
	}
}

// A final error is one that waiting cannot mend.
type final struct{ error }

// eventually retries check until it passes, and fails the test with its last error.
func (p *Page) eventually(about *Locator, check func() error) {
	p.t.Helper()
	for deadline := time.Now().Add(p.timeout); ; time.Sleep(retryGap) {
		switch err := check(); {
		case err == nil:
			return
		case errors.As(err, new(final)) || errors.Is(err, browser.ErrInvalidArgument):
			p.fail(about, err)
			return
		case time.Now().After(deadline):
			p.fail(about, fmt.Errorf("%w (after %v)", err, p.timeout))
			return
		}
	}
}
