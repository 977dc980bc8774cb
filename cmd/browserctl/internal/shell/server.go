package shell

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/browser/browser/internal/fault"
)

// ready is all that a process writes to the command that started it, unless it fails.
const ready = "ready"

// A Session is what a background process holds. Its methods are not called concurrently, but for Status.
type Session interface {
	Call(ctx context.Context, call Call) Reply
	// Status returns one line.
	Status() string
	Close() error
}

// An Opener makes a session from the settings of the command that starts it, and says how long it may be idle.
type Opener func(settings map[string]string) (_ Session, idle time.Duration, _ error)

// Serve is the background process. It returns when the session has ended.
func (p Place) Serve(ctx context.Context, stdin io.Reader, stdout io.WriteCloser, open Opener) error {
	s := &server{version: version(), turn: make(chan struct{}, 1), ended: make(chan struct{})}
	s.alive, s.end = context.WithCancel(ctx)
	defer s.end()
	listener, remove, err := s.begin(p, stdin, open)
	if err == nil || errors.Is(err, errTaken) {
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
	mux.HandleFunc(closePath, s.close)
	web := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go web.Serve(listener) //nolint:errcheck // it ends with the listener

	<-s.alive.Done()
	s.turn <- struct{}{}
	s.closeErr = s.session.Close()
	_ = listener.Close()
	remove()
	close(s.ended)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = web.Shutdown(grace) // the last replies
	return s.closeErr
}

type server struct {
	version string
	session Session
	alive   context.Context
	end     context.CancelFunc
	ended   chan struct{}
	// closeErr is read after ended.
	closeErr error

	idleMu sync.Mutex
	limit  time.Duration // 0 means none
	idle   *time.Timer
	calls  int // that run or wait

	turn      chan struct{} // held for a call; guards what follows
	wasKilled bool          // the last process here, until a call has said so
}

func (s *server) begin(p Place, stdin io.Reader, open Opener) (listener net.Listener, remove func(), err error) {
	var settings map[string]string
	if err := json.NewDecoder(stdin).Decode(&settings); err != nil {
		return nil, nil, err
	}
	if remove, err = p.claim(); err != nil {
		return nil, nil, err
	}
	s.wasKilled = os.Remove(p.socket()) == nil
	if s.session, s.limit, err = open(settings); err == nil {
		listener, err = new(net.ListenConfig).Listen(s.alive, "unix", p.socket())
	}
	if err != nil {
		remove()
		return nil, nil, err
	}
	s.count(0)
	return listener, remove, nil
}

// count adds to the number of calls. The idle timer runs while there are none.
func (s *server) count(change int) {
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	if s.idle != nil {
		s.idle.Stop()
	}
	if s.calls += change; s.calls == 0 && s.limit > 0 {
		s.idle = time.AfterFunc(s.limit, s.end)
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
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.alive, cancel)()
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		w.WriteHeader(http.StatusGone)
		return
	}
	// Calls take turns, so each can have its own shell's working folder.
	if err := os.Chdir(call.Dir); err != nil {
		answer(w, Failure(fault.InvalidArgument.Errorf("the working folder: %w", err)))
		return
	}
	defer os.Chdir(os.TempDir()) //nolint:errcheck // only so as not to keep a folder busy
	reply := s.session.Call(ctx, call)
	if s.wasKilled {
		reply.Text += "\nNote: the last session's process was killed, with " + lost
		s.wasKilled = false
	}
	answer(w, reply)
}

func (s *server) close(w http.ResponseWriter, _ *http.Request) {
	s.end()
	if <-s.ended; s.closeErr != nil {
		answer(w, Failure(fault.SaveFailed.Errorf("the session is closed, but: %w", s.closeErr)))
		return
	}
	answer(w, Reply{Text: "The session is closed."})
}

func answer(w http.ResponseWriter, reply Reply) {
	_ = json.NewEncoder(w).Encode(reply) // the command may have gone
}

// Failure returns the reply for an error that has a code.
func Failure(err error) Reply { return Reply{Text: err.Error(), Code: string(fault.Of(err))} }
