package session

import (
	"context"
	"errors"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// This file opens and closes the window of a session.

const (
	closeTimeout = 5 * time.Second
	// checkGap spares calls in quick succession a round trip each to learn that the state is still there.
	checkGap = 100 * time.Millisecond

	lostState   = "the session's state was lost (tabs, refs, cookies and logins)"
	lostTabs    = "the session's state was lost (tabs and refs; the browser keeps the logins that it had saved)"
	browserDied = "the browser crashed or its connection dropped"
)

// begin opens the session's first window.
func (s *Session) begin(caller context.Context) error {
	return s.inTurn(caller, func(ctx context.Context) error {
		if err := s.resume(ctx); err != nil {
			return s.coded(caller, s.browser, err)
		}
		return nil
	})
}

// Reopen changes the options of a session that has had no call. A window takes them as it opens, so the one that is open gives way to another.
func (s *Session) Reopen(ctx context.Context, change func(*drive.Options)) error {
	return s.inTurn(ctx, func(ctx context.Context) error {
		s.suspend(ctx, "its options were changed")
		change(&s.options)
		return nil
	})
}

// resume makes sure that the session has a window in a running browser.
func (s *Session) resume(ctx context.Context) error {
	if s.window != nil && isDead(s.browser) {
		// A Grid needs a moment to pass over a dead node, and the next slot may be long in coming.
		tell := s.used && s.pool.hires() && !s.toldOfDeath
		if s.suspend(ctx, browserDied); tell {
			s.options.Notes.Take()
			s.lost = ""
			return s.crashed(browserDied)
		}
	}
	if s.window != nil && time.Since(s.checked) > checkGap {
		if s.checked = time.Now(); s.window.Lost(ctx) {
			s.suspend(ctx, provider.ErrStateLost.Error())
		}
	}
	if s.window != nil {
		return nil
	}
	if err := s.pool.admit(ctx, s); err != nil {
		return err
	}
	err := s.open(ctx)
	if err != nil {
		s.pool.vacate(s)
	}
	return err
}

func (s *Session) open(ctx context.Context) error {
	for attempt := 0; ; attempt++ {
		b, err := s.pool.launcher.connect(ctx)
		if err != nil {
			return err
		}
		bounded, cancel := context.WithTimeout(ctx, s.pool.LaunchTimeout)
		s.window, err = drive.Open(bounded, b, s.options)
		cancel()
		if err == nil {
			s.browser, s.checked, s.toldOfDeath = b, time.Now(), false
			s.window.SetAttended(ctx, s.custody.now().isAway())
			s.stage.setWindow(s.window)
			s.log.Info("session opened")
			return nil
		}
		// Nothing has been done yet, so a browser that has just died may be replaced.
		died := diesSoon(b, err)
		if _ = s.pool.launcher.disconnect(b); !died || attempt > 0 {
			return s.coded(ctx, b, err)
		}
	}
}

// suspend closes the window and keeps the session. The caller holds the turn.
func (s *Session) suspend(ctx context.Context, why string) {
	if s.window == nil {
		return
	}
	err := s.closeWindow(context.WithoutCancel(ctx))
	s.log.Info("session closed", "reason", why)
	if s.used {
		s.options.Notes.Take()
		s.options.Notes.Addf("%s: %s", s.loss(), why)
		s.used, s.lost = false, why
	}
	if errors.Is(err, fault.SaveFailed) { // nobody could act on any other
		s.log.Warn("profile incomplete", "error", err)
		s.options.Notes.Addf("%v", err)
	}
}

func (s *Session) closeWindow(ctx context.Context) error {
	if s.used && s.onClose != nil {
		s.onClose(s.finalLogin(context.WithoutCancel(ctx)))
	}
	ctx, cancel := context.WithTimeout(ctx, closeTimeout)
	defer cancel()
	_ = s.window.Close(ctx) // a context that does not close goes with its browser
	if s.flushConsole(ctx); s.console != nil {
		s.console.Drop()
	}
	err := s.pool.launcher.disconnect(s.browser)
	s.options.Offline = s.window.Offline()
	s.window, s.browser, s.shown = nil, nil, nil
	s.stage.setWindow(nil)
	s.tracer.messages, s.tracer.requests = 0, 0
	s.pool.vacate(s)
	return err
}

// close ends the session for good. A call in progress is cancelled, and so soon gives up the turn.
func (s *Session) close(ctx context.Context) error {
	s.stop()
	_ = s.turn.Acquire(context.WithoutCancel(ctx), 1)
	defer s.turn.Release(1)
	if s.window == nil {
		return nil
	}
	s.log.Info("session closed", "reason", "released")
	return s.closeWindow(ctx)
}

// loss says what goes with the session's window.
func (s *Session) loss() string {
	if s.pool.usesOwnContext() {
		return lostTabs
	}
	return lostState
}
