// Package observe looks at a page and gives a verdict and a file: the program
// decides, not a model.
//
//	o := observe.Observer{Browser: b}
//	readings, outcome := o.Measure(ctx, "https://example.com/", []string{"h1"}, 360, 1280)
//	fmt.Print(outcome) // the result block
//
// Pass means observed, not healthy: a page with status 500 passes. An operation
// that fails returns no reading and leaves no artifact.
package observe

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/result"
)

const (
	narrowest  = 240
	widthLimit = 20 // how many
)

// An Observer runs operations, each in a session of its own. It is safe for concurrent use.
type Observer struct {
	Browser browser.Browser
	// Dir is the folder for artifacts and the console log. The default is ".ai/playwright".
	Dir string
	// Session sets dark mode, reduced motion, scale, login state and so on. Its
	// NavigationTimeout is 15 s by default.
	Session browser.SessionOptions
	// Styles are CSS properties to read besides the usual ones.
	Styles []string
	// Watchdog bounds an operation at one width. The default is 30 s.
	Watchdog time.Duration
}

// An Outcome is the result block of an operation. Its String method prints it.
type Outcome struct {
	result.Block
	// Err is why the operation could not be done, for [errors.Is]; nil if it was.
	Err error `json:"-"`
}

func failed(err error) Outcome {
	return Outcome{Block: result.New(result.Fail, err.Error()), Err: err}
}

// A visit is one page in one session.
type visit struct {
	*browser.Session
	page   *browser.Snapshot
	errors *errorLog
}

// visit loads a page at a width, which may be zero, and calls work.
func (o *Observer) visit(caller context.Context, operation, target string, width int, work func(context.Context, *visit) error) error {
	// A wrong target must not wait for a browser.
	if _, err := egress.HostOf(strings.TrimSpace(target)); err != nil {
		return fault.URLNotAllowed.Errorf("the target %.200q: %w", withoutCredentials(target), err)
	}
	watchdog := cmp.Or(o.Watchdog, 30*time.Second)
	ctx, cancel := context.WithTimeout(caller, watchdog)
	defer cancel()

	v := &visit{errors: &errorLog{dir: o.dir(), source: operation + " " + withoutCredentials(target)}}
	opts := o.Session
	opts.Viewport.Width = cmp.Or(width, opts.Viewport.Width)
	opts.NavigationTimeout = cmp.Or(opts.NavigationTimeout, 15*time.Second)
	opts.OnConsole = func(m browser.ConsoleMessage) {
		if m.Level == "error" {
			v.errors.add(m.Text)
		}
		if o.Session.OnConsole != nil {
			o.Session.OnConsole(m)
		}
	}
	owner := "observe-" + rand.Text()
	defer o.Browser.Release(ctx, owner) //nolint:errcheck // the reading is made

	var err error
	if v.Session, err = o.Browser.Session(ctx, owner, &opts); err == nil {
		err = v.step(ctx, browser.Step{Action: "navigate", URL: target})
	}
	if err == nil {
		err = work(ctx, v)
	}
	switch {
	case caller.Err() != nil:
		return fault.Canceled.Errorf("interrupted: %w", caller.Err())
	case err != nil && ctx.Err() != nil:
		return fault.Canceled.Errorf("the watchdog ended the operation after %v: %w", watchdog, ctx.Err())
	}
	return cmp.Or(err, v.errors.failure())
}

// step acts on the page. Nobody is there to answer a dialog, so it is dismissed.
func (v *visit) step(ctx context.Context, step browser.Step) error {
	page, err := v.Do(ctx, step)
	for err == nil {
		v.page = page
		if page.ScriptStopped {
			return fault.PageUnresponsive.Errorf("the page is frozen: a script never ended")
		}
		if page, err = v.AnswerDialog(ctx, false, ""); errors.Is(err, browser.ErrInvalidArgument) {
			return nil // there is none
		}
	}
	return err
}

// atEachWidth visits a page at each width, or at the session's own if there is none.
func (o *Observer) atEachWidth(ctx context.Context, operation, target string, widths []int, work func(context.Context, *visit) error) error {
	if len(widths) > widthLimit {
		return fault.InvalidArgument.Errorf("give at most %d widths", widthLimit)
	}
	for i, width := range widths {
		if width < narrowest || slices.Contains(widths[:i], width) {
			return fault.InvalidArgument.Errorf("the width %d is below %d, or given twice", width, narrowest)
		}
	}
	if len(widths) == 0 {
		widths = []int{0}
	}
	for _, width := range widths {
		if err := o.visit(ctx, operation, target, width, work); err != nil {
			if len(widths) > 1 {
				return fmt.Errorf("%w (at width %d)", err, width)
			}
			return err
		}
	}
	return nil
}

// An artifact is a file that is yet to be written.
type artifact struct {
	name    result.Name
	content any // bytes, or a value for JSON
}

// save writes all the artifacts or none, and returns the outcome.
func save(dir string, verdict result.Verdict, summary string, artifacts ...artifact) Outcome {
	var paths []string
	for _, a := range artifacts {
		data, isBytes := a.content.([]byte)
		var err error
		if !isBytes {
			data, err = json.MarshalIndent(a.content, "", "  ")
			data = append(data, '\n')
		}
		var path string
		if err == nil {
			path, err = files.Save(dir, a.name.File, data)
		}
		if err != nil {
			for _, written := range paths {
				_ = os.Remove(written)
			}
			return failed(fault.SaveFailed.Errorf("cannot write to the folder %s: %w; choose another (--out)", dir, err))
		}
		paths = append(paths, path)
	}
	return Outcome{Block: result.New(verdict, summary, paths...)}
}

func (o *Observer) dir() string { return cmp.Or(o.Dir, result.Dir) }

func withoutCredentials(target string) string {
	u, err := url.Parse(target)
	if err != nil || u.User == nil {
		return target
	}
	u.User = nil
	return u.String()
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
