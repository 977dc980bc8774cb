package shell

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
)

// ready is all that a process writes to the command that started it, unless it fails.
const ready = "ready"

// placeGap is how often a process looks whether its place is still there.
const placeGap = 5 * time.Second

// A Session is what a background process holds. Its methods are not called concurrently, but for Status, Links and LastAway.
type Session interface {
	Call(ctx context.Context, call Call) Reply
	// Status returns one line.
	Status() string
	// Links returns one to its live view.
	Links(viewOnly bool) Reply
	// LastAway returns when it was last handed to a person, which counts as use.
	LastAway() time.Time
	// Began reports whether any call has had a browser.
	Began() bool
	// Close returns what there is to tell of the end, which may be nothing.
	Close() Reply
}

// An Opener makes a session from the settings of the command that starts it, and says how long it may be idle.
type Opener func(settings map[string]string) (_ Session, idle time.Duration, _ error)

// Serve is the background process. It returns when the session has ended.
func (p Place) Serve(ctx context.Context, stdin io.Reader, stdout io.WriteCloser, open Opener) error {
	s := &server{place: p, version: version(), turn: make(chan struct{}, 1), ended: make(chan struct{})}
	s.alive, s.end = context.WithCancel(ctx)
	defer s.end()
	listener, held, err := s.begin(stdin, open)
	if err == nil || errors.Is(err, files.ErrLocked) {
		fmt.Fprint(stdout, ready)
	} else {
		fmt.Fprint(stdout, err)
	}
	if stdout.Close(); err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.HandleFunc(callPath, s.call)
	mux.HandleFunc(statusPath, func(w http.ResponseWriter, _ *http.Request) { answer(w, Reply{Text: s.session.Status()}) })
	mux.Handle(linksPath, linkHandler(s.session.Links))
	mux.HandleFunc(closePath, s.close)
	web := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go web.Serve(listener) //nolint:errcheck // it ends with the listener

	// Without its place, which a logout or a cleaner may remove, nobody can reach the session again.
	for s.alive.Err() == nil && held.IsHeld() {
		select {
		case <-s.alive.Done():
		case <-time.After(placeGap):
		}
	}
	s.end()
	s.turn <- struct{}{}
	s.word = s.session.Close()
	if s.hearers.Load() == 0 {
		p.leaveWord(s.word)
	}
	_ = listener.Close()
	held.vacate()
	close(s.ended)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = web.Shutdown(grace) // the last replies
	return nil
}

type server struct {
	place   Place
	version string
	session Session
	alive   context.Context
	end     context.CancelFunc
	ended   chan struct{}
	// word is the session's last, which is read after ended.
	word    Reply
	hearers atomic.Int32 // the commands that wait for it

	idleMu sync.Mutex
	limit  time.Duration // 0 means none
	idle   *time.Timer
	calls  int // that run or wait

	turn      chan struct{} // held for a call; guards what follows
	wasKilled bool          // the last process here, until a call has said so
}

func (s *server) begin(stdin io.Reader, open Opener) (listener *net.UnixListener, held claim, err error) {
	var settings map[string]string
	if err := json.NewDecoder(stdin).Decode(&settings); err != nil {
		return nil, held, err
	}
	if held, err = s.place.claim(0); err != nil {
		return nil, held, err
	}
	s.wasKilled = os.Remove(held.socket()) == nil
	if s.session, s.limit, err = open(settings); err == nil {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: held.socket()})
		err = cmp.Or(refusal(err), err)
	}
	if err != nil {
		held.vacate()
		return nil, held, err
	}
	listener.SetUnlinkOnClose(false) // by then the name may be a successor's
	s.count(0)
	return listener, held, nil
}

// count adds to the number of calls. The idle timer runs while there are none.
func (s *server) count(change int) {
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	if s.idle != nil {
		s.idle.Stop()
	}
	if s.calls += change; s.calls == 0 && s.limit > 0 {
		s.idle = time.AfterFunc(s.limit, s.expire)
	}
}

func (s *server) expire() {
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	if left := s.limit - time.Since(s.session.LastAway()); left <= 0 {
		s.end()
	} else if s.calls == 0 {
		s.idle.Reset(left)
	}
}

func (s *server) call(w http.ResponseWriter, r *http.Request) {
	s.count(1)
	defer s.count(-1)
	// Only once the body has been read to its end does the server notice a command that has gone.
	body, err := io.ReadAll(r.Body)
	var call Call
	if err != nil || json.Unmarshal(body, &call) != nil || call.Version != s.version {
		w.WriteHeader(http.StatusConflict)
		return
	}
	reply, ran := s.inTurn(r.Context(), call)
	if !ran {
		w.WriteHeader(http.StatusGone)
		return
	}
	// The next command must not find a session that is on its way out.
	if s.alive.Err() != nil {
		<-s.ended
	}
	answer(w, reply)
}

func (s *server) inTurn(ctx context.Context, call Call) (reply Reply, ran bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.alive, cancel)()
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil || s.alive.Err() != nil {
		return reply, false
	}
	// Calls take turns, so each can have its own shell's working folder.
	if err := enter(call.Dir); err != nil {
		return Failure(fault.InvalidArgument.Errorf("the working folder: %w", err)), true
	}
	defer os.Chdir(os.TempDir()) //nolint:errcheck // only so as not to keep a folder busy
	if reply = s.session.Call(ctx, call); s.wasKilled {
		reply.Text += "\nNote: the last session's process was killed, with " + lost
		s.wasKilled = false
	}
	// A start that has failed must not bind the next to its settings.
	if !s.session.Began() {
		if s.end(); len(call.Settings) > 0 {
			reply.Text += "\nNote: no session has begun, so give the next command its settings again"
		}
	}
	return reply, true
}

// enter changes the working folder. For one that has been deleted it enters another such, where just the same paths work.
func enter(dir string) (err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "browserctl-deleted-"); err != nil {
			return err
		}
		defer os.Remove(dir)
	}
	return os.Chdir(dir)
}

func (s *server) close(w http.ResponseWriter, r *http.Request) {
	s.hearers.Add(1)
	defer context.AfterFunc(r.Context(), func() { s.hearers.Add(-1) })()
	_, _ = io.Copy(io.Discard, r.Body) // as in call
	s.end()
	<-s.ended
	reply := s.word
	if reply.Code == "" {
		reply.Text = strings.TrimSpace("The session is closed.\n" + reply.Text)
	} else {
		reply.Text += "\nNote: the session is closed"
	}
	answer(w, reply)
}

func answer(w http.ResponseWriter, reply Reply) {
	_ = json.NewEncoder(w).Encode(reply) // the command may have gone
}

// Failure returns the reply for an error that has a code.
func Failure(err error) Reply { return Reply{Text: err.Error(), Code: string(fault.Of(err))} }
