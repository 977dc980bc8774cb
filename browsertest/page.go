package browsertest

import (
	"context"
	"iter"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
)

// A Page is a tab of one test's session. Like the methods of
// [testing.T] that stop a test, its methods are for the test's own goroutine.
type Page struct {
	*user
	place   *place
	t       testing.TB    // that it fails
	home    string        // the function of that test
	timeout time.Duration // zero for the default
	negated bool
}

// For returns the page for use in a subtest, which its failures then stop.
//
//	t.Run("search", func(t *testing.T) { page := page.For(t); ... })
func (p *Page) For(t testing.TB) *Page {
	next := *p
	next.t, next.home = t, runningTest()
	return &next
}

// runningTest returns the name of the test's function whose goroutine this is, or "". Package testing has no way to ask for the test itself.
func runningTest() string {
	last := ""
	for frame := range callers() {
		if frame.Function == "testing.tRunner" && !strings.HasPrefix(last, "testing.") && !strings.HasPrefix(last, "runtime.") {
			return last
		}
		last = frame.Function
	}
	return ""
}

// callers yields the stack, innermost first.
func callers() iter.Seq[runtime.Frame] {
	counters := make([]uintptr, 64)
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters)])
	return func(yield func(runtime.Frame) bool) {
		for frame, more := frames.Next(); yield(frame) && more; {
			frame, more = frames.Next()
		}
	}
}

// Step runs a part of the test under a name, which a failure and the traces then tell. Steps may be nested.
func (p *Page) Step(name string, run func()) {
	p.t.Helper()
	c := p.company
	c.mu.Lock()
	outer := c.steps
	c.steps = slices.Concat(outer, []string{name})
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.steps = outer
	}()
	run()
}

// step returns the names of the steps that are running, or "".
func (c *company) step() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Join(c.steps, " > ")
}

// Session returns the session, for what a Page has no method for. Use [Locator.Ref] with it.
func (p *Page) Session() *browser.Session {
	p.t.Helper()
	p.once(nil, func() error { return nil })
	return p.session
}

// look reads the page for an assertion, which logs and traces tell of once and not at each try.
func look[T any](p *Page, read func(context.Context, drive.Reader) (T, error)) (T, error) {
	return session.Read(p.ctx, p.engine(), "", func(ctx context.Context, w *drive.Window) (T, error) { return read(ctx, w.Reader()) })
}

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
