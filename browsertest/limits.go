package browsertest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/browser/browser"
)

// This file decides how long a test waits.

const (
	defaultTimeout     = 5 * time.Second
	defaultLoadTimeout = 30 * time.Second
	// retryGap is the pause between two tries of an assertion.
	retryGap = 50 * time.Millisecond
	// grace is the most that is kept back from go test's -timeout, for a failure and its trace.
	grace = 6 * time.Second
)

// A factor stretches time limits.
type factor float64

func (f factor) of(limit time.Duration) time.Duration {
	return time.Duration(float64(f) * float64(limit))
}

// limits are what the environment and go test set.
type limits struct {
	stretch factor
	// No wait goes on past giveUp, and at lastCall a trace is written come what may. Both are zero without -timeout.
	giveUp, lastCall time.Time
}

func limitsOf(t testing.TB) (limits, error) {
	const variable, most = "BROWSERTEST_PATIENCE", 1000
	stretch, err := strconv.ParseFloat(cmp.Or(os.Getenv(variable), "1"), 64)
	if usable := err == nil && stretch > 0 && stretch <= most; !usable {
		return limits{}, fmt.Errorf("%s is %q; give a factor of at most %d, such as 3", variable, os.Getenv(variable), most)
	}
	l := limits{stretch: factor(stretch)}
	if timed, ok := t.(interface{ Deadline() (time.Time, bool) }); ok {
		if deadline, ok := timed.Deadline(); ok {
			kept := min(grace, time.Until(deadline)/2)
			l.giveUp, l.lastCall = deadline.Add(-kept), deadline.Add(-kept/2)
		}
	}
	return l, nil
}

// forLoading returns a session's navigation timeout, which is zero where the browser's own will do.
func (l limits) forLoading(given, timeout time.Duration) time.Duration {
	if given == 0 && l.stretch == 1 && timeout <= defaultLoadTimeout {
		return 0
	}
	return l.stretch.of(cmp.Or(given, max(timeout, defaultLoadTimeout)))
}

// WithTimeout returns the page with a limit in place of [Options.Timeout], which its locators have too.
func (p *Page) WithTimeout(limit time.Duration) *Page {
	next := *p
	next.timeout = max(limit, time.Nanosecond)
	return &next
}

// WithTimeout returns the locator with a limit in place of [Options.Timeout].
//
//	page.Text("Export ready").WithTimeout(time.Minute).ExpectVisible()
func (l *Locator) WithTimeout(limit time.Duration) *Locator {
	next := *l
	next.page = l.page.WithTimeout(limit)
	return &next
}

// limit returns how long a wait that begins now may take, and whether go test's -timeout has cut that short.
func (p *Page) limit() (limit time.Duration, cut bool) {
	limit = p.limits.stretch.of(cmp.Or(p.timeout, defaultTimeout))
	if left := time.Until(p.limits.giveUp); !p.limits.giveUp.IsZero() && left < limit {
		return max(left.Round(time.Millisecond), time.Millisecond), true
	}
	return limit, false
}

// actionLimit is zero where the test has set none, since a browser of its own has its ActionTimeout.
func (p *Page) actionLimit() time.Duration {
	limit, cut := p.limit()
	if p.timeout == 0 && p.limits.stretch == 1 && !cut {
		return 0
	}
	return limit
}

// A final error is one that waiting cannot mend.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

// eventually retries check in the page's tab until it passes, and fails the test with its last error. The locator may be nil.
func (p *Page) eventually(about *Locator, check func() error) {
	p.t.Helper()
	limit, cut := p.limit()
	for deadline := time.Now().Add(limit); ; time.Sleep(retryGap) {
		err := p.comeForward()
		if err == nil {
			err = check()
		}
		switch {
		case err == nil:
			return
		case errors.As(err, new(final)) || errors.Is(err, browser.ErrInvalidArgument) || errors.Is(err, browser.ErrInputSent):
		case time.Now().Before(deadline):
			continue
		case cut:
			err = fmt.Errorf("%w (after %v, since go test's -timeout is near)", err, limit)
		default:
			err = fmt.Errorf("%w (after %v)", err, limit)
		}
		p.fail(about, err)
		return
	}
}

// once is eventually for what is not tried again.
func (p *Page) once(about *Locator, do func() error) {
	p.t.Helper()
	p.eventually(about, func() error {
		if err := do(); err != nil {
			return final{err}
		}
		return nil
	})
}
