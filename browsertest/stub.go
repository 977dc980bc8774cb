package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"slices"
	"sync"
)

// stubs are a user's, which the browser's goroutines call.
type stubs struct {
	mu    sync.Mutex
	muxes []*http.ServeMux
	// streams are the answers that have been flushed, which sends nothing.
	streams []*stream
}

// A stream is a stub's answer.
type stream struct {
	*httptest.ResponseRecorder
	stubs   *stubs
	request *http.Request
	stop    context.CancelFunc
}

// Flush implements [http.Flusher].
func (s *stream) Flush() {
	if !s.Flushed {
		s.stubs.mu.Lock()
		defer s.stubs.mu.Unlock()
		s.stubs.streams = append(s.stubs.streams, s)
	}
	s.ResponseRecorder.Flush()
}

func (s *stream) String() string {
	return fmt.Sprintf("the stub for %s cannot stream: the page gets its answer whole, when the handler returns; a handler of the test's own server can", s.request.URL.Path)
}

// Stub makes a handler answer the requests that match a pattern of
// [http.ServeMux], such as "GET /api/items/{id}" or "pay.example.com/". The
// latest stub that matches wins. It cannot stream: one that has flushed and never returns fails the test.
func (p *Page) Stub(pattern string, handler http.Handler) {
	mux := http.NewServeMux()
	mux.Handle(pattern, handler)
	p.stubs.mu.Lock()
	defer p.stubs.mu.Unlock()
	p.stubs.muxes = append(p.stubs.muxes, mux)
}

// Abort returns a stub that fails its requests as a broken network does.
func Abort() http.Handler {
	return http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
}

// answer is the session's stub. It asks that of the test's options last.
func (u *user) answer(r *http.Request) *http.Response {
	defer func() {
		if cause := recover(); cause != nil {
			if cause != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
				u.owner.Errorf("the stub for %s panicked: %v\n%s", r.URL, cause, debug.Stack())
			}
			panic(http.ErrAbortHandler)
		}
	}()
	if response := u.redrawn(r); response != nil {
		return response
	}
	if response := u.stubs.answer(r); response != nil || u.options.Session.Stub == nil {
		return response
	}
	return u.options.Session.Stub(r)
}

func (s *stubs) answer(r *http.Request) *http.Response {
	s.mu.Lock()
	muxes := slices.Clone(s.muxes)
	s.mu.Unlock()
	for _, mux := range slices.Backward(muxes) {
		if _, pattern := mux.Handler(r); pattern != "" {
			ctx, stop := context.WithCancel(r.Context())
			defer stop()
			w := &stream{httptest.NewRecorder(), s, r.WithContext(ctx), stop}
			mux.ServeHTTP(w, w.request)
			return w.Result()
		}
	}
	return nil
}

func (s *stubs) flushed() []*stream {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.streams)
}

// endStubs fails a test that may have passed only because its page never heard from a stream.
func (u *user) endStubs() {
	u.owner.Helper()
	for _, s := range u.stubs.flushed() {
		if s.request.Context().Err() == nil {
			u.owner.Error(s)
			s.stop()
		}
	}
}
