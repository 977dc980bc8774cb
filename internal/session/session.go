package session

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/internal/record"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/trace"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

// Options are browser.SessionOptions that have been checked, with their defaults filled in.
type Options struct {
	// Context lacks what a window adds: the listener, the scripts, the policy and the stub.
	Context           provider.ContextOptions
	Permissions       []string
	Location          *provider.Location
	Databases         drive.Databases
	Blocked           []string
	NavigationTimeout time.Duration
	NoViews           bool

	// Each of these may be zero.
	Trace, Record string
	Recorded      record.SessionOptions
	OnConsole     func(logs.Message)
	OnClose       func(*drive.Login)
	Stub          func(*http.Request) *http.Response
}

// A Session is one owner's window, and all that outlasts one. It is safe for concurrent use.
type Session struct {
	pool    *Pool
	owner   string
	log     *slog.Logger
	options drive.Options
	onClose func(*drive.Login) // may be nil
	noViews bool
	console *logs.Relay // to OnConsole; may be nil
	alive   context.Context
	stop    context.CancelFunc

	passwords secrets.Passwords
	custody   custody
	stage     stage

	// Guarded by the pool's lock.
	lastUsed time.Time
	idle     *time.Timer

	turn *semaphore.Weighted // held for a call; guards what follows
	// The window and its browser are nil while the session is closed.
	window      *drive.Window
	browser     provider.Browser
	used        bool           // the window has had a call, and so has state to lose
	checked     time.Time      // when the window was last known to have its state
	lost        string         // why the last window was closed, until a call has said so
	toldOfDeath bool           // a call has failed with the death of the window's browser
	shown       *refs.Snapshot // the last whole view, for Config.Diff
	shownTo     any            // its Caller.Audience
	hadPerson   bool           // so that a picture may show what they have typed
	tracer      tracer
	recorder    *record.Recorder // may be nil
}

func newSession(p *Pool, owner string, options func() (Options, error)) (*Session, error) {
	opts, err := options()
	if err != nil {
		return nil, err
	}
	s := &Session{pool: p, owner: owner, log: p.Logger.With("owner", owner), onClose: opts.OnClose, noViews: opts.NoViews, turn: semaphore.NewWeighted(1), lastUsed: time.Now()}
	vault := p.Vault.With(&s.passwords)
	s.options = drive.Options{
		Provider: p.launcher.provider.Name(), Gaps: p.gaps, Borrowed: p.attaches(), Diff: p.Diff, NoUploads: len(p.UploadDirs) == 0,
		Context: opts.Context, Permissions: opts.Permissions, Location: opts.Location, Databases: opts.Databases, Blocked: opts.Blocked,
		NavigationTimeout: opts.NavigationTimeout, ActionTimeout: p.ActionTimeout, Answer: p.Answer,
		Policy: p.Policy, Secrets: vault, Passwords: &s.passwords, DownloadDir: p.DownloadDir, MaxDownloadBytes: p.MaxDownloadBytes,
		Log: s.log, Table: new(refs.Table), Memory: new(settle.Memory), Notes: notes.New(vault.Excerpt), Clipboard: &p.clipboard,
	}
	if p.launcher.perSession() {
		s.options.Clipboard = new(drive.Clipboard)
	}
	if opts.OnConsole != nil {
		s.console = logs.NewRelay(opts.OnConsole)
		s.options.OnConsole = s.console.Send
	}
	if opts.Stub != nil {
		s.options.Context.Stub = s.survivingPanics(stubOf(opts.Stub))
	}
	if opts.Trace != "" {
		if s.tracer.file, err = trace.Create(opts.Trace, "Session "+owner); err != nil {
			return nil, fault.SaveFailed.Errorf("the trace: %w", err)
		}
	}
	if opts.Record != "" {
		if s.recorder, err = record.New(opts.Record, opts.Recorded, vault); err != nil {
			return nil, fault.SaveFailed.Errorf("the recording: %w", err)
		}
		if note := s.recorder.Note; note != "" {
			s.options.Notes.Addf("%s", note)
		}
	}
	s.alive, s.stop = context.WithCancel(p.alive)
	return s, nil
}

// Viewport returns the size that the session's tabs open with.
func (s *Session) Viewport() (width, height int) {
	return s.options.Context.Emulation.Width, s.options.Context.Emulation.Height
}

// Passwords returns those that the session has entered.
func (s *Session) Passwords() *secrets.Passwords { return &s.passwords }

// Notes returns, and clears, what the next snapshot would have noted. They wait while a person has the session.
func (s *Session) Notes() []string {
	if s.custody.now().isAway() {
		return nil
	}
	notes := s.options.Notes.Take()
	for i, note := range notes {
		notes[i] = line.Unbreak(s.options.Secrets.Mask(note))
	}
	return notes
}
