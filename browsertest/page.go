package browsertest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/internal/trace"
)

// A Page is the current tab of one test's session. Like the methods of
// [testing.T] that stop a test, its methods are for the test's own goroutine.
type Page struct {
	*test
	negated bool
}

// A test is what a page shares with its negation.
type test struct {
	t        testing.TB
	ctx      context.Context
	session  *browser.Session
	base     string
	timeout  time.Duration
	effects  browser.Effects
	failed   bool // by an action or an assertion
	doubtful bool // the line that is running has a text that may be a password

	ahead      *time.Duration // of the page's clock; nil if that is the machine's
	advanced   bool
	clockedURL string // of the latest page whose clock is known to be right

	redrawing atomic.Pointer[drive.Likeness]

	mu        sync.Mutex
	stubs     []*http.ServeMux
	errors    []string // on the console
	steps     []step
	unclaimed trace.Step // has the log lines that the next step gets
}

// engine has what a test needs beyond a session's own methods.
func (p *Page) engine() *session.Session { return (*session.Session)(p.session) }

// look reads the page for an assertion, which logs and traces tell of once and not at each try.
func look[T any](p *Page, read func(context.Context, drive.Reader) (T, error)) (T, error) {
	return session.Read(p.ctx, p.engine(), "", func(ctx context.Context, w *drive.Window) (T, error) { return read(ctx, w.Reader()) })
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
		if response := p.redrawn(r); response != nil {
			return response
		}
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

// Abort returns a stub that fails its requests as a broken network does.
func Abort() http.Handler {
	return http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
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
