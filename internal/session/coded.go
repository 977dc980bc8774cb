package session

import (
	"context"
	"errors"
	"time"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/provider"
)

const (
	// deathNotice is how long after a failed call the browser's death may become known.
	deathNotice = 300 * time.Millisecond
	// closeNotice is that for a call whose page has closed: Playwright closes every page first.
	closeNotice  = 2 * time.Second
	messageLimit = 2000
)

// coded is the one place where an error gets its code and loses any secret or password.
func (s *Session) coded(caller context.Context, b provider.Browser, err error) error {
	switch {
	case s.alive.Err() != nil:
		return errClosed
	case caller.Err() != nil:
		return canceled(caller)
	case errors.Is(err, provider.ErrStateLost):
		s.checked = time.Time{} // so that the next call starts afresh
		return s.crashed(err.Error())
	case b != nil && diesSoon(b, err):
		s.toldOfDeath = true
		return s.crashed(browserDied)
	case errors.Is(err, provider.ErrDocumentGone):
		err = fault.ActionTimeout.Errorf("the page changed meanwhile; take a new snapshot")
	case errors.As(err, new(provider.Gap)):
		err = fault.Cannot(s.options.Provider, err)
	case fault.Of(err) == "" && errors.Is(err, context.DeadlineExceeded):
		err = fault.BrowserFailed.Errorf("the browser did not answer in time, and may be overloaded; try again")
	case fault.Of(err) == "":
		err = fault.BrowserFailed.Errorf("%w; take a snapshot to see the page", err)
	}
	return fault.Reword(err, line.Clip(line.Flatten(s.options.Secrets.Mask(address.WithoutPasswords(err.Error()))), messageLimit))
}

func (s *Session) crashed(how string) error {
	return fault.BrowserCrashed.Errorf("%s, and %s; navigate to start again", how, s.loss())
}

// diesSoon reports whether an error was the first sign of the browser's death.
func diesSoon(b provider.Browser, err error) bool {
	notice := deathNotice
	if errors.Is(err, provider.ErrClosed) {
		notice = closeNotice
	} else if code := fault.Of(err); code != "" && code != fault.BrowserCrashed || errors.As(err, new(provider.Gap)) {
		return isDead(b)
	}
	select {
	case <-b.Done():
		return true
	case <-time.After(notice):
		return false
	}
}

func canceled(ctx context.Context) error {
	return fault.Canceled.Errorf("%w; an action may have happened all the same, so take a snapshot", ctx.Err())
}
