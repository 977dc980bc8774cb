package browsertest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/trace"
	"github.com/browser/browser/result"
)

// This file writes a user's history out, with pictures, for a test that has failed.

// saveFinalTrace is called when a test that has failed ends, while its server still runs. It returns what to log.
func (u *user) saveFinalTrace() string {
	if !u.hasFailed() {
		cause := "a check of the test's own"
		if others := u.company.all(); slices.ContainsFunc(others, (*user).hasFailed) {
			cause = "a step of " + others[slices.IndexFunc(others, (*user).hasFailed)].name
		}
		u.addFailure(u.lastLook(u.ctx, cause, "See the test's own output."))
	}
	steps := u.history.all()
	for i, s := range steps {
		if s.PNG == nil && s.likeness.HTML != "" {
			steps[i].PNG, steps[i].Redrawn = u.redraw(s.likeness), true
		}
	}
	_, outcome := u.saveTrace(steps)
	return outcome
}

// saveTraceBeforeTimeout sees to a trace for a test that go test's -timeout ends, which runs no clean-up.
// The test may yet pass, so its page is left alone, and the function that is returned takes the file back.
func (u *user) saveTraceBeforeTimeout() (disarm func()) {
	if u.limits.lastCall.IsZero() {
		return func() {}
	}
	saved := make(chan string, 1)
	timer := time.AfterFunc(time.Until(u.limits.lastCall), func() {
		// The session may be busy with the very call that hangs.
		ctx, cancel := context.WithTimeout(u.ctx, u.limits.lastCall.Sub(u.limits.giveUp)/2)
		defer cancel()
		last := step{Step: u.lastLook(ctx, "go test's -timeout", "The test was still running."), final: true}
		path, outcome := u.saveTrace(append(u.history.all(), last))
		fmt.Fprintf(os.Stderr, "%s is near go test's -timeout. %s\n", u.owner.Name(), outcome) // the test's log is lost with it
		saved <- path
	})
	return func() {
		if !timer.Stop() {
			_ = os.Remove(<-saved) // it may not have been written
		}
	}
}

// saveTrace returns the file's path, and the words that tell of it.
func (u *user) saveTrace(steps []step) (path, outcome string) {
	whose := u.label(" of ")
	var file *trace.Trace
	path, err := files.Save(u.artifacts, result.Name{Operation: "trace", URL: u.owner.Name() + u.label("-"), Extension: ".html"}.File, nil)
	if err == nil {
		file, err = trace.Create(path, u.owner.Name()+u.label(": "))
	}
	for _, s := range steps {
		if !slices.ContainsFunc(steps, func(other step) bool { return other.private && other.Source == s.Source }) {
			s.Code = u.engine().Passwords().Mask(sourceLine(s))
		}
		// The other steps that have failed were tried again.
		if s.Failed, s.Result = s.final, inTestsWords(s.Result); err == nil {
			err = file.Add(s.Step)
		}
	}
	if err != nil {
		return path, fmt.Sprintf("The trace%s was not saved: %v", whose, err)
	}
	path, _ = filepath.Abs(path)
	return path, fmt.Sprintf("Saved the trace%s: %s", whose, path)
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
func (u *user) lastLook(ctx context.Context, name, outcome string) trace.Step {
	s := trace.Step{Name: name, Began: time.Now(), Result: outcome}
	if shot, err := u.session.Screenshot(ctx, nil); err == nil {
		s.PNG = shot.PNG
	}
	return s
}

// restore puts a likeness into the state that its markup cannot hold.
const restore = `for (const el of document.querySelectorAll('[data-likeness-modal]')) el.showModal();
for (const el of document.querySelectorAll('[data-likeness-scroll]')) el.scrollTo(...el.dataset.likenessScroll.split(','));`

// redraw takes a picture of a likeness. It is shown at its own URL, so that it finds its styles and pictures.
func (u *user) redraw(likeness drive.Likeness) []byte {
	u.redrawing.Store(&likeness)
	defer u.redrawing.Store(nil)
	// From a blank page, a URL that differs only in its fragment is loaded anew.
	_, _ = u.session.Navigate(u.ctx, "about:blank")
	if _, err := u.session.Navigate(u.ctx, likeness.URL); err != nil {
		return nil
	}
	if strings.Contains(likeness.HTML, "data-likeness-") {
		_ = u.engine().ActBlind(u.ctx, action.Script{Code: restore}) // the picture is still worth having
	}
	shot, err := u.session.Screenshot(u.ctx, &browser.ScreenshotOptions{})
	if err != nil {
		return nil
	}
	return shot.PNG
}

// redrawn answers the request for the likeness that is being redrawn, and no other.
func (u *user) redrawn(r *http.Request) *http.Response {
	likeness := u.redrawing.Load()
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
