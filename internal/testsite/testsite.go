// Package testsite is a loopback web site for tests.
package testsite

import (
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// A Site serves the pages added to it, and these:
//
//	/slow?ms=N&body=TEXT  answers after a while
//	/trickle              answers at once, and ends its body after a while
//	/hang                 never answers
//	/redirect?to=URL
//	/status/N?body=TEXT
type Site struct {
	// URL has the host 127.0.0.1. Other is the same server as localhost, which
	// to a browser is another site.
	URL, Other string

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	requests []string
}

// New starts a site that ends with the test.
func New(t testing.TB) *Site {
	s := &Site{handlers: map[string]http.HandlerFunc{}}
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		_ = server.Config.Close()
		server.Close()
	})
	s.URL, s.Other = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	return s
}

// Add serves content at a path and returns its URL. Without a file extension
// it is the body of a page. In it, {{other}} stands for [Site.Other].
func (s *Site) Add(at, content string) string {
	kind := mime.TypeByExtension(path.Ext(at))
	if kind == "" {
		kind, content = "text/html; charset=utf-8", "<!doctype html><title>Case</title>"+content
	}
	content = strings.ReplaceAll(content, "{{other}}", s.Other)
	return s.Handle(at, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		_, _ = io.WriteString(w, content)
	})
}

// Handle serves a path with a handler and returns its URL.
func (s *Site) Handle(at string, handler http.HandlerFunc) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[at] = handler
	return s.URL + at
}

// Requests returns the paths that were asked for under a host name.
func (s *Site) Requests(host string) (paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, request := range s.requests {
		if name, at, _ := strings.Cut(request, " "); strings.HasPrefix(name, host+":") && !slices.Contains(paths, at) {
			paths = append(paths, at)
		}
	}
	return paths
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.Host+" "+r.URL.Path)
	handler := s.handlers[r.URL.Path]
	s.mu.Unlock()
	if handler != nil {
		handler(w, r)
		return
	}
	query := r.URL.Query()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if path.Ext(query.Get("as")) == ".js" {
		w.Header().Set("Content-Type", "text/javascript")
	}
	switch code, isStatus := strings.CutPrefix(r.URL.Path, "/status/"); {
	case isStatus:
		status, _ := strconv.Atoi(code)
		w.WriteHeader(status)
	case r.URL.Path == "/slow":
		ms, _ := strconv.Atoi(query.Get("ms"))
		select {
		case <-time.After(time.Duration(ms) * time.Millisecond):
		case <-r.Context().Done():
		}
	case r.URL.Path == "/trickle":
		_ = http.NewResponseController(w).Flush()
		time.Sleep(150 * time.Millisecond)
	case r.URL.Path == "/hang":
		<-r.Context().Done()
	case r.URL.Path == "/redirect":
		http.Redirect(w, r, query.Get("to"), http.StatusFound)
	default:
		http.NotFound(w, r)
	}
	_, _ = io.WriteString(w, query.Get("body"))
}
