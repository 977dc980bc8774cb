// Package live lets a person watch a session from their own browser, and take it over.
//
//	view, err := live.New("https://agents.example.com/live/", nil) // or live.Listen, on loopback
//	defer view.Close()
//	mux.Handle("/live/", requireLogin(view))
//
//	link := view.Link(session) // for the person
//
// With tools.Options.Link set to [Server.Link], a model can ask for a person itself.
// Go code does that with [browser.Session.HandOff].
//
// A link is a key to all that its session is signed in to. Its token is in the URL's fragment,
// which no server's log or Referer gets. From its first link on, no page of the session's
// [browser.Browser] can be on the view's host and port, so give the view one that the agent need not visit.
package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/session"
)

// Options configure a [Server]. The zero value is ready for use.
type Options struct {
	// FrameAncestors are the origins whose pages may show the view in a frame. By default none may, not even its own.
	FrameAncestors []string
}

// A Server is the [http.Handler] of the live view, for any number of sessions. It is safe for concurrent use.
type Server struct {
	url, origin string
	policy      string       // the page's Content-Security-Policy
	listening   *http.Server // nil unless it is from Listen
	alive       context.Context
	stop        context.CancelFunc

	mu      sync.Mutex
	grants  map[tokenHash]grant
	serving sync.WaitGroup
}

// A tokenHash is looked up in place of a token, so that the time of a lookup tells nothing.
type tokenHash [sha256.Size]byte

// A grant is what one link opens.
type grant struct {
	session  *session.Session
	mayDrive bool
	unwatch  func() bool // of the session's end
}

// New returns a server that people reach at an http or https URL, and that answers under no other
// host's name. A reverse proxy must pass on the Host header, and WebSockets. The options may be nil.
func New(url string, opts *Options) (*Server, error) {
	origin, ok := egress.OriginOf(url)
	if !ok || strings.ContainsAny(url, "#@") {
		return nil, fault.InvalidArgument.Errorf("the live view's URL must start with http:// or https://, and have no user or fragment")
	}
	var ancestors []string
	for _, given := range cmp.Or(opts, &Options{}).FrameAncestors {
		ancestor, ok := egress.OriginOf(given)
		if !ok || strings.Count(strings.TrimSuffix(given, "/"), "/") > 2 { // a path would seem to narrow it
			return nil, fault.InvalidArgument.Errorf("FrameAncestors: %q is no origin, such as https://app.example.com", given)
		}
		ancestors = append(ancestors, ancestor)
	}
	s := &Server{url: url, origin: origin, policy: contentPolicy(origin, ancestors), grants: map[tokenHash]grant{}}
	s.alive, s.stop = context.WithCancel(context.Background())
	return s, nil
}

// Listen returns a server that serves itself, on a free port of 127.0.0.1. The context bounds the start only.
func Listen(ctx context.Context) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fault.LaunchFailed.Errorf("the live view: %w", err)
	}
	s, _ := New("http://"+listener.Addr().String()+"/", nil) // that is a URL
	s.listening = &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	s.serving.Go(func() { _ = s.listening.Serve(listener) }) // until Close
	return s, nil
}

// Link returns a new link with which a person can watch a session, and take it over. It works until the session is released.
func (s *Server) Link(to *browser.Session) string { return s.link(to, true) }

// WatchLink is [Server.Link] for a person who may only watch.
func (s *Server) WatchLink(to *browser.Session) string { return s.link(to, false) }

func (s *Server) link(to *browser.Session, mayDrive bool) string {
	token, engine := rand.Text(), (*session.Session)(to)
	engine.Publish(s.url, token)
	hash := sha256.Sum256([]byte(token))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.grants[hash] = grant{engine, mayDrive, engine.AfterEnd(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.grants, hash)
	})}
	return s.url + "#" + token
}

func (s *Server) grantOf(token []byte) (grant, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g, ok := s.grants[sha256.Sum256(token)]
	return g, ok
}

// ServeHTTP serves the page, which is the same for everyone, and its WebSocket.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	scheme, _, _ := strings.Cut(s.origin, ":")
	asked, _ := egress.OriginOf(scheme + "://" + r.Host)
	origin, isSocket := r.Header.Get("Origin"), r.Header.Get("Upgrade") != ""
	switch {
	case asked != s.origin:
		http.Error(w, fmt.Sprintf("the live view's links are not for the host %q; a proxy must pass on the Host header", r.Host), http.StatusMisdirectedRequest)
	case origin != s.origin && (isSocket || origin != ""):
		http.Error(w, "only the live view's own page may call it", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "the live view takes only GET", http.StatusMethodNotAllowed)
	case !isSocket:
		servePage(w, s.policy)
	case s.beginServing():
		defer s.serving.Done()
		s.serveSocket(w, r)
	default:
		http.Error(w, "the live view has been closed", http.StatusServiceUnavailable)
	}
}

func (s *Server) beginServing() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := s.alive.Err() == nil
	if open {
		s.serving.Add(1)
	}
	return open
}

// Close ends every link, and tells those who watch. The sessions stay as they are.
func (s *Server) Close() (err error) {
	s.mu.Lock()
	s.stop()
	for hash, g := range s.grants {
		g.unwatch()
		delete(s.grants, hash)
	}
	s.mu.Unlock()
	if s.listening != nil {
		err = s.listening.Close()
	}
	s.serving.Wait()
	return err
}
