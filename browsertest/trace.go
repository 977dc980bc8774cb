package browsertest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/internal/trace"
	"github.com/browser/browser/result"
)

// This file keeps a test's steps in memory, and writes them out if it fails.

const (
	stepsKept = 1000
	// likenessesKept is how many of the last actions get a picture.
	likenessesKept = 20
)

// A step is a line of the trace.
type step struct {
	trace.Step
	file     string
	line     int
	likeness drive.Likeness
	private  bool // its line of the test has a password, or may have
}

// handling says that the running line has a text, until the function that it returns is called.
func (p *Page) handling(text string) (done func()) {
	p.doubtful = text != ""
	return func() { p.doubtful = false }
}

// onCall hears of the session's calls.
func (p *Page) onCall(call *session.Call) {
	if call.Acts {
		call.Source = p.addStep(call.Step, call.Withheld)
		return
	}
	// An assertion tells of itself once, and not of each reading.
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unclaimed.Console, p.unclaimed.Requests = append(p.unclaimed.Console, call.Console...), append(p.unclaimed.Requests, call.Requests...)
}

// addStep returns the place in the test from which it was called.
func (p *Page) addStep(from trace.Step, private bool) string {
	s := step{Step: from, private: private}
	if s.file, s.line = placeInTest(); s.file != "" {
		s.Source = fmt.Sprintf("%s:%d", filepath.Base(s.file), s.line)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	s.Console, s.Requests = append(p.unclaimed.Console, s.Console...), append(p.unclaimed.Requests, s.Requests...)
	p.steps, p.unclaimed = append(p.steps[max(0, len(p.steps)-stepsKept+1):], s), trace.Step{}
	return s.Source
}

func placeInTest() (file string, line int) {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.HasSuffix(frame.File, "_test.go") {
			return frame.File, frame.Line
		}
	}
	return "", 0
}

func (p *Page) traceAssertion(about *Locator, want string, began time.Time) {
	name := "expect " + want
	if about != nil {
		name = fmt.Sprintf("expect %s: %s", strings.ReplaceAll(about.path().String(), "browsertest.", ""), want)
	}
	p.addStep(trace.Step{Name: p.engine().Passwords().Mask(name), Began: began, Took: time.Since(began)}, p.doubtful)
}

// addFailure ends the steps. An action that has failed is among them already, without a picture.
func (p *Page) addFailure(last trace.Step) {
	p.failed = true
	private := p.doubtful
	p.mu.Lock()
	if end := len(p.steps) - 1; end >= 0 && p.steps[end].Failed {
		last.Name, last.Took, last.Console, last.Requests = p.steps[end].Name, p.steps[end].Took, p.steps[end].Console, p.steps[end].Requests
		p.steps, private = p.steps[:end], p.steps[end].private
	}
	if end := len(p.steps) - 1; end >= 0 && last.Took == 0 {
		last.Took = last.Began.Sub(p.steps[end].Began.Add(p.steps[end].Took))
	}
	// The others were tried again.
	for i := range p.steps {
		p.steps[i].Failed = false
	}
	p.mu.Unlock()
	p.addStep(last, private)
}

// keepLikeness copies the page for the latest step. A screenshot would cost a passing test several times as much.
func (p *Page) keepLikeness() {
	likeness, _ := look(p, func(ctx context.Context, r drive.Reader) (drive.Likeness, error) { return r.Likeness(ctx) }) // the step goes without a picture
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.steps) == 0 {
		return
	}
	p.steps[len(p.steps)-1].likeness = likeness
	kept := 0
	for i := range slices.Backward(p.steps) {
		if p.steps[i].likeness.HTML != "" {
			if kept++; kept > likenessesKept {
				p.steps[i].likeness = drive.Likeness{}
				break
			}
		}
	}
}

// saveTrace is called when a test that has failed ends, while its server still runs.
func (p *Page) saveTrace() (path string, err error) {
	if !p.failed {
		p.addFailure(p.lastLook("a check of the test's own", "See the test's own output."))
	}
	p.mu.Lock()
	steps := slices.Clone(p.steps)
	p.mu.Unlock()
	if path, err = files.Save(artifactDir(), result.Name{Operation: "trace", URL: p.t.Name(), Extension: ".html"}.File, nil); err != nil {
		return "", err
	}
	file, err := trace.Create(path, p.t.Name())
	for _, s := range steps {
		if err != nil {
			break
		}
		if s.PNG == nil && s.likeness.HTML != "" {
			s.PNG, s.Redrawn = p.redraw(s.likeness), true
		}
		if !slices.ContainsFunc(steps, func(other step) bool { return other.private && other.Source == s.Source }) {
			s.Code = p.engine().Passwords().Mask(sourceLine(s))
		}
		err = file.Add(s.Step)
	}
	path, _ = filepath.Abs(path)
	return path, err
}

func sourceLine(s step) string {
	source, _ := os.ReadFile(s.file) // a test may run far from its source
	lines := strings.Split(string(source), "\n")
	if s.line < 1 || s.line > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[s.line-1])
}

// lastLook returns a failing step with the page as it is now.
func (p *Page) lastLook(name, outcome string) trace.Step {
	s := trace.Step{Name: name, Began: time.Now(), Failed: true, Result: outcome}
	if shot, err := p.session.Screenshot(p.ctx, nil); err == nil {
		s.PNG = shot.PNG
	}
	return s
}

// restore puts a likeness into the state that its markup cannot hold.
const restore = `for (const el of document.querySelectorAll('[data-likeness-modal]')) el.showModal();
for (const el of document.querySelectorAll('[data-likeness-scroll]')) el.scrollTo(...el.dataset.likenessScroll.split(','));`

// redraw takes a picture of a likeness. It is shown at its own URL, so that it finds its styles and pictures.
func (p *Page) redraw(likeness drive.Likeness) []byte {
	p.redrawing.Store(&likeness)
	defer p.redrawing.Store(nil)
	// From a blank page, a URL that differs only in its fragment is loaded anew.
	_, _ = p.session.Navigate(p.ctx, "about:blank")
	if _, err := p.session.Navigate(p.ctx, likeness.URL); err != nil {
		return nil
	}
	if strings.Contains(likeness.HTML, "data-likeness-") {
		_ = p.engine().ActBlind(p.ctx, action.Script{Code: restore}) // the picture is still worth having
	}
	shot, err := p.session.Screenshot(p.ctx, &browser.ScreenshotOptions{})
	if err != nil {
		return nil
	}
	return shot.PNG
}

// redrawn answers the request for the likeness that is being redrawn, and no other.
func (p *Page) redrawn(r *http.Request) *http.Response {
	likeness := p.redrawing.Load()
	if likeness == nil {
		return nil
	}
	address, _, _ := strings.Cut(likeness.URL, "#")
	if requested, _, _ := strings.Cut(r.URL.String(), "#"); requested != address {
		return nil
	}
	header := http.Header{"Content-Type": {"text/html; charset=utf-8"}, "Content-Security-Policy": {"script-src 'none'"}}
	return &http.Response{Header: header, Body: io.NopCloser(strings.NewReader(likeness.HTML))}
}
