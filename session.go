package browser

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/internal/record"
	"github.com/browser/browser/internal/trace"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

const (
	closeTimeout = 5 * time.Second
	// deathNotice is how long after a failed call the browser's death may become known.
	deathNotice = 300 * time.Millisecond
	// closeNotice is that for a call whose page has closed: Playwright closes every page first.
	closeNotice = 2 * time.Second
	// checkGap spares calls in quick succession a round trip each to learn that the state is still there.
	checkGap     = 100 * time.Millisecond
	messageLimit = 2000

	lostState   = "the session's state was lost (tabs, refs, cookies and logins)"
	lostTabs    = "the session's state was lost (tabs and refs; the browser keeps the logins that it had saved)"
	browserDied = "the browser crashed or its connection dropped"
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
	onClose func(*State) // may be nil
	console *logs.Relay  // to OnConsole; may be nil
	alive   context.Context
	stop    context.CancelFunc

	// Guarded by the pool's lock.
	lastUsed time.Time
	idle     *time.Timer

	turn *semaphore.Weighted // held for a call; guards what follows
	// The window and its browser are nil while the session is closed.
	window   *drive.Window
	browser  provider.Browser
	used     bool      // the window has had a call, and so has state to lose
	checked  time.Time // when the window was last known to have its state
	lost     string    // why the last window was closed, until a call has said so
	shown    *Snapshot // the last whole view, for Config.Diff
	words    string    // the call under way, as a person would name it
	tracer   tracer
	recorder *record.Recorder // may be nil
}

func newSession(p *pool, owner string, opts *SessionOptions) (*Session, error) {
	if opts == nil {
		opts = &SessionOptions{}
	}
	if err := p.checkOwnContext(opts); err != nil {
		return nil, err
	}
	s := &Session{pool: p, owner: owner, log: p.Logger.With("owner", owner), onClose: opts.OnClose, turn: semaphore.NewWeighted(1), lastUsed: time.Now()}
	s.options = drive.Options{
		Provider:          p.launcher.provider.Name(),
		IgnoreHTTPSErrors: opts.IgnoreHTTPSErrors,
		Borrowed:          p.attaches(),
		NavigationTimeout: cmp.Or(opts.NavigationTimeout, p.NavigationTimeout), ActionTimeout: p.ActionTimeout,
		Policy: p.policy, Secrets: p.vault, DownloadDir: p.DownloadDir, MaxDownloadBytes: p.MaxDownloadBytes,
		Log: s.log, Table: new(refs.Table), Memory: new(settle.Memory), Notes: notes.New(p.vault.Excerpt), Clipboard: &p.clipboard,
	}
	if declarer, ok := p.launcher.provider.(provider.Declarer); ok {
		s.options.CannotStop = slices.Contains(declarer.Gaps(), provider.Interrupting)
	}
	if p.launcher.perSession() {
		s.options.Clipboard = new(drive.Clipboard)
	}
	if p.Dialogs != AskDialogs {
		accept := p.Dialogs == AcceptDialogs
		s.options.Answer = &accept
	}
	if report := opts.OnConsole; report != nil {
		s.console = logs.NewRelay(func(m logs.Message) { report(ConsoleMessage(m)) })
		s.options.OnConsole = s.console.Send
	}
	err := opts.apply(&s.options, p.Viewport)
	if err != nil {
		return nil, err
	}
	if stub := s.options.Context.Stub; stub != nil {
		s.options.Context.Stub = s.survivingPanics(stub)
	}
	if opts.Trace != "" {
		if s.tracer.file, err = trace.Create(opts.Trace, "Session "+owner); err != nil {
			return nil, fault.SaveFailed.Errorf("the trace: %w", err)
		}
	}
	if opts.Record != "" {
		if s.recorder, err = record.New(opts.Record, opts.recorded(), p.vault.Mask); err != nil {
			return nil, fault.SaveFailed.Errorf("the recording: %w", err)
		}
	}
	if h := opts.harness; h != nil {
		s.options.Context.PageScripts, s.tracer.onStep = h.Scripts, h.OnStep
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
	defer s.flushConsole(ctx)

	began := time.Now()
	if err = s.resume(ctx); err == nil && name != "" {
		s.used = true
		s.window.BeginCall()
		go cancelOnDeath(ctx, s.browser, cancel)
		view, err = f(ctx)
		if err == nil && s.window.LostUnnoticed(ctx) || err != nil && fault.Of(err) != fault.InvalidArgument && s.window.Lost(ctx) {
			err = provider.ErrStateLost
		}
	}
	if err != nil {
		view, err = nil, s.coded(caller, s.browser, err)
		if s.lost != "" && errors.Is(err, ErrRefNotFound) {
			err = fault.Reword(err, err.Error()+" (the session's state was lost: "+s.lost+")")
		}
	}
	if name != "" {
		s.lost = ""
		s.traceCall(ctx, name, began, view, err)
	}
	return view, err
}

// flushConsole lets OnConsole hear of what a call has caused before that call returns.
func (s *Session) flushConsole(ctx context.Context) {
	if s.console != nil {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		s.console.Flush(ctx)
	}
}

func cancelOnDeath(ctx context.Context, b provider.Browser, cancel context.CancelFunc) {
	select {
	case <-b.Done():
		cancel()
	case <-ctx.Done():
	}
}

// loss says what goes with the session's window.
func (s *Session) loss() string {
	if s.pool.usesOwnContext() {
		return lostTabs
	}
	return lostState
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
		notes[i] = line.Unbreak(s.pool.vault.Mask(note))
	}
	return notes
}
