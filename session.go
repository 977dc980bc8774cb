package browser

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/trace"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

const (
	closeTimeout = 5 * time.Second
	// deathNotice is how long after a failed call the browser's death may become known.
	deathNotice = 300 * time.Millisecond
	// closeNotice is that for a call whose page has closed: Playwright closes every page first.
	closeNotice  = 2 * time.Second
	messageLimit = 2000
)

// A Session is one owner's tabs, cookies and storage. It is safe for concurrent
// use; calls run in turn, and each call's context bounds that call only.
//
// If its state is lost, to a crash or to the limits in [Config], the next call
// starts afresh with the same options, and a note says so.
type Session struct {
	pool    *pool
	owner   string
	log     *slog.Logger
	options drive.Options
	alive   context.Context
	stop    context.CancelFunc

	// Guarded by the pool's lock.
	lastUsed time.Time
	idle     *time.Timer

	turn *semaphore.Weighted // held for a call; guards what follows
	// The window and its browser are nil while the session is closed.
	window  *drive.Window
	browser provider.Browser
	used    bool      // the window has had a call, and so has state to lose
	lost    string    // why the last window was closed, until a call has said so
	shown   *Snapshot // the last whole view, for Config.Diff
	trace   *trace.Trace
}

func newSession(p *pool, owner string, opts *SessionOptions) (*Session, error) {
	if opts == nil {
		opts = &SessionOptions{}
	}
	s := &Session{pool: p, owner: owner, log: p.Logger.With("owner", owner), turn: semaphore.NewWeighted(1), lastUsed: time.Now()}
	s.options = drive.Options{
		NavigationTimeout: cmp.Or(opts.NavigationTimeout, p.NavigationTimeout), ActionTimeout: p.ActionTimeout,
		Policy: p.policy, Secrets: p.vault, DownloadDir: p.DownloadDir, MaxDownloadBytes: p.MaxDownloadBytes,
		Log: s.log, Table: new(refs.Table), Notes: new(drive.Notes), Clipboard: &p.clipboard,
	}
	if p.launcher.perSession() {
		s.options.Clipboard = new(drive.Clipboard)
	}
	if p.Dialogs != AskDialogs {
		accept := p.Dialogs == AcceptDialogs
		s.options.Answer = &accept
	}
	if report := opts.OnConsole; report != nil {
		s.options.OnConsole = func(m drive.Message) { report(ConsoleMessage(m)) }
	}
	var err error
	if s.options.Context, err = opts.contextOptions(p.Viewport); err != nil {
		return nil, err
	}
	if opts.Trace != "" {
		if s.trace, err = trace.Create(opts.Trace, owner); err != nil {
			return nil, fault.SaveFailed.Errorf("the trace: %w", err)
		}
	}
	s.alive, s.stop = context.WithCancel(p.alive)
	return s, nil
}

// do runs a call in its turn, on an open window, and gives any error its code.
func (s *Session) do(ctx context.Context, name string, f func(context.Context) error) error {
	_, err := s.doWithView(ctx, name, func(ctx context.Context) (*Snapshot, error) { return nil, f(ctx) })
	return err
}

func (s *Session) doWithView(caller context.Context, name string, f func(context.Context) (*Snapshot, error)) (view *Snapshot, err error) {
	ctx, cancel := context.WithCancel(caller)
	defer cancel()
	defer context.AfterFunc(s.alive, cancel)()
	if s.alive.Err() != nil {
		return nil, errClosed
	}
	if err := s.turn.Acquire(ctx, 1); err != nil {
		return nil, s.coded(caller, nil, err)
	}
	defer s.pool.rest(s)

	began := time.Now()
	if err = s.resume(ctx); err == nil && name != "" {
		s.used = true
		s.window.Rest()
		go cancelOnDeath(ctx, s.browser, cancel)
		view, err = f(ctx)
	}
	if err != nil {
		view, err = nil, s.coded(caller, s.browser, err)
		if s.lost != "" && errors.Is(err, ErrRefNotFound) {
			err = fault.Reword(err, err.Error()+" (the session's state was lost: "+s.lost+")")
		}
	}
	if name != "" {
		s.lost = ""
		s.record(ctx, trace.Step{Name: line.Clip(s.pool.vault.Mask(name), 300), Began: began, Took: time.Since(began)}, view, err)
	}
	return view, err
}

func cancelOnDeath(ctx context.Context, b provider.Browser, cancel context.CancelFunc) {
	select {
	case <-b.Done():
		cancel()
	case <-ctx.Done():
	}
}

// resume makes sure that the session has a window in a running browser.
func (s *Session) resume(ctx context.Context) error {
	if s.window != nil && isDead(s.browser) {
		s.suspend(ctx, "the browser crashed or its connection dropped")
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
		bounded, cancel := context.WithTimeout(ctx, launchTimeout)
		s.window, err = drive.Open(bounded, b, s.options)
		cancel()
		if err == nil {
			s.browser = b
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
	_ = s.closeWindow(context.WithoutCancel(ctx)) // nobody could act on it
	s.log.Info("session closed", "reason", why)
	if s.used {
		s.options.Notes.Take()
		s.options.Notes.Addf("the session's state was lost (tabs, refs, cookies and logins): %s", why)
		s.used, s.lost = false, why
	}
}

func (s *Session) closeWindow(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, closeTimeout)
	defer cancel()
	_ = s.window.Close(ctx) // a context that does not close goes with its browser
	err := s.pool.launcher.disconnect(s.browser)
	s.window, s.browser, s.shown = nil, nil, nil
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

// coded is the one place where an error gets its code and loses any secret.
func (s *Session) coded(caller context.Context, b provider.Browser, err error) error {
	switch {
	case s.alive.Err() != nil:
		return errClosed
	case caller.Err() != nil:
		return canceled(caller)
	case b != nil && diesSoon(b, err):
		return fault.BrowserCrashed.Errorf("the browser crashed or its connection dropped, and the session's state was lost (tabs, refs, cookies and logins); navigate to start again")
	case errors.Is(err, provider.ErrDocumentGone):
		err = fault.ActionTimeout.Errorf("the page changed meanwhile; take a new snapshot")
	case fault.Of(err) == "" && errors.Is(err, context.DeadlineExceeded):
		err = fault.BrowserFailed.Errorf("the browser did not answer in time, and may be overloaded; try again")
	case fault.Of(err) == "":
		err = fault.BrowserFailed.Errorf("%w; take a snapshot to see the page", err)
	}
	return fault.Reword(err, line.Clip(line.Flatten(s.pool.vault.Mask(err.Error())), messageLimit))
}

// diesSoon reports whether an error was the first sign of the browser's death.
func diesSoon(b provider.Browser, err error) bool {
	notice := deathNotice
	if errors.Is(err, provider.ErrClosed) {
		notice = closeNotice
	} else if code := fault.Of(err); code != "" && code != fault.BrowserCrashed {
		return isDead(b)
	}
	select {
	case <-b.Done():
		return true
	case <-time.After(notice):
		return false
	}
}

// record logs a call, and adds it to the trace if there is one.
func (s *Session) record(ctx context.Context, step trace.Step, view *Snapshot, err error) {
	s.log.DebugContext(ctx, "call", "name", step.Name, "took", step.Took, "error", err)
	if s.trace == nil {
		return
	}
	if step.Failed = err != nil; step.Failed {
		step.Result = err.Error()
	} else if view != nil {
		step.Result = view.String()
	}
	if s.window != nil {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		picture, _ := s.window.Screenshot(ctx, drive.Shot{}) // a dialog or a navigation leaves the step without one
		step.PNG = picture.PNG
	}
	if err := s.trace.Add(step); err != nil {
		s.options.Notes.Addf("the trace could not be written: %v", err)
	}
}

// Viewport returns the size that the session's tabs open with.
func (s *Session) Viewport() Size {
	return Size{s.options.Context.Emulation.Width, s.options.Context.Emulation.Height}
}

// Notes returns, and clears, what the next snapshot would have noted. It is for
// callers of the methods that return no snapshot.
func (s *Session) Notes() []string {
	notes := s.options.Notes.Take()
	for i, note := range notes {
		notes[i] = line.Flatten(s.pool.vault.Mask(note))
	}
	return notes
}
