// Package webdriver takes a browser from a WebDriver server, such as a Selenium Grid, and gives it back.
// The browser is then driven over its own protocol, so of WebDriver this has only a session's start and end.
package webdriver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/browser/browser/provider"
)

const (
	// startGrace is how long a start that was given up still waits, so that a program
	// which then exits leaves no browser behind. A driver starts one in less.
	startGrace = 5 * time.Second
	// queueLimit ends the wait for such a session in the background. A Grid's queue gives up after 5 minutes.
	queueLimit = 6 * time.Minute
	// closeLimit is the time that a server gets to end its browser.
	closeLimit = 30 * time.Second
	exitLimit  = 3 * time.Second

	watchGap = 2 * time.Second
	// disowningLimit lets a hub fail to reach a node once.
	disowningLimit = 2
)

// A Session is one browser of a server's.
type Session struct {
	server  *server
	id      string
	granted granted
}

// granted are the capabilities that a server answers with.
type granted struct {
	BrowserVersion string
	BiDi           any    `json:"webSocketUrl"` // a server without it may echo our true
	CDP            string `json:"se:cdp"`
	Downloads      bool   `json:"se:downloadsEnabled"`

	Chrome struct{ DebuggerAddress string } `json:"goog:chromeOptions"`
	Edge   struct{ DebuggerAddress string } `json:"ms:edgeOptions"`
}

// Open starts a session with some capabilities and the remote's own. If the server has no room, the error is [provider.ErrBusy].
func Open(ctx context.Context, remote *provider.Remote, ours Capabilities) (*Session, error) {
	s, err := newServer(remote)
	if err != nil {
		return nil, err
	}
	wanted, err := merge(ours, remote.Capabilities)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprint(wanted["browserName"])
	// A Grid would find no node for this wish if none has it.
	if _, decided := wanted[managedDownloads]; !decided && s.status(ctx).keepsDownloads(name) {
		wanted[managedDownloads] = true
	}
	session, err := s.start(ctx, wanted)
	if err != nil && !errors.Is(ctx.Err(), context.Canceled) && !errors.Is(err, errDenied) {
		if why := s.status(context.WithoutCancel(ctx)).obstacle(name); why != nil {
			return nil, why
		}
	}
	return session, err
}

// start never drops its request, since the server would start the browser all the same. One that comes too late is deleted.
func (s *server) start(ctx context.Context, wanted Capabilities) (*Session, error) {
	type outcome struct {
		session *Session
		err     error
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	answered, ended := make(chan outcome), make(chan struct{})
	go func() {
		defer close(ended)
		queued, cancel := context.WithTimeout(context.WithoutCancel(ctx), queueLimit+time.Until(deadlineOf(ctx)))
		defer cancel()
		var created struct {
			SessionID    string
			Capabilities granted
		}
		err := s.call(queued, http.MethodPost, "session", Capabilities{"capabilities": Capabilities{"alwaysMatch": wanted}}, &created)
		session := &Session{s, created.SessionID, created.Capabilities}
		if err == nil && session.id == "" {
			err = errNoServer
		}
		select {
		case answered <- outcome{session, err}:
		case <-ctx.Done():
			_ = session.Close() // nobody is left to tell
		}
	}()
	select {
	case o := <-answered:
		if o.err != nil {
			return nil, errors.Join(o.err, o.session.Close())
		}
		return o.session, nil
	case <-ctx.Done():
	}
	select {
	case <-ended:
	case <-time.After(startGrace):
	}
	return nil, ctx.Err()
}

func deadlineOf(ctx context.Context) time.Time {
	if deadline, ok := ctx.Deadline(); ok {
		return deadline
	}
	return time.Now()
}

// BrowserVersion returns the one that the server has reported.
func (s *Session) BrowserVersion() string { return s.granted.BrowserVersion }

// CDP returns where a Chromium takes its own protocol.
func (s *Session) CDP() (*provider.Remote, error) {
	if port := s.granted.Chrome.DebuggerAddress + s.granted.Edge.DebuggerAddress; s.granted.CDP == "" && port != "" {
		return s.server.reach("http://" + port)
	}
	return s.server.reach(s.granted.CDP)
}

// BiDi returns the session's WebDriver BiDi socket.
func (s *Session) BiDi() (*provider.Remote, error) {
	socket, _ := s.granted.BiDi.(string)
	return s.server.reach(socket)
}

// Watch calls lost if the server disowns the session before done is closed. A hub may keep a dead node's socket open.
// The asking also keeps the session from a cloud's idle limit. The session may be nil.
func (s *Session) Watch(done <-chan struct{}, lost func()) {
	if s == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		<-done
	}()
	go func() {
		for failures := 0; failures < disowningLimit; {
			select {
			case <-done:
				return
			case <-time.After(watchGap):
			}
			// A server that does not answer, or lacks the command, says nothing of the session.
			err := s.server.call(ctx, http.MethodGet, s.path()+"/timeouts", nil, new(any))
			if failures++; !errors.Is(err, errNoSession) && !errors.Is(err, errFailed) {
				failures = 0
			}
		}
		lost()
	}()
}

func (s *Session) path() string { return "session/" + url.PathEscape(s.id) }

// Close deletes the session, which may be nil.
func (s *Session) Close() error {
	if s == nil || s.id == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), closeLimit)
	defer cancel()
	// Left to do that itself, chromedriver waits 20 s for the headless shell, and can leave it running.
	if s.granted.Chrome.DebuggerAddress != "" {
		brief, cancel := context.WithTimeout(ctx, exitLimit)
		defer cancel()
		_ = s.server.call(brief, http.MethodPost, s.path()+"/goog/cdp/execute", Capabilities{"cmd": "Browser.close", "params": struct{}{}}, new(any)) // it may exit first
	}
	if err := s.server.call(ctx, http.MethodDelete, s.path(), nil, new(any)); err != nil && !errors.Is(err, errNoSession) {
		return fmt.Errorf("the WebDriver session %s may be left on the server: %w", s.id, err)
	}
	return nil
}
