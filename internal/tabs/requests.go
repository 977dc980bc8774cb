package tabs

import (
	"maps"
	"time"

	"github.com/browser/browser/provider"
)

// openLimit bounds the requests that are tracked: some never report their end.
const openLimit = 5000

type request struct {
	tab       *Tab // nil if the provider cannot tell
	url, kind string
	main      bool // it is for the tab's own document
	at        time.Time
	status    int
	failure   provider.NetworkError
}

// requests are those under way.
type requests struct {
	open      map[string]*request
	lastEvent time.Time // when one last started or ended
}

func (q *requests) start(t *Tab, e provider.RequestStarted, now time.Time) {
	if q.open == nil || len(q.open) > openLimit {
		q.open = map[string]*request{}
	}
	r := &request{tab: t, url: e.URL, kind: e.Type, main: e.Main, at: now}
	q.open[e.ID], q.lastEvent = r, now
	if e.Main && t != nil {
		t.request = r
	}
}

func (q *requests) answer(e provider.RequestAnswered) {
	if r := q.open[e.ID]; r != nil {
		r.status = e.Status
	}
}

// end returns the request that has ended, or nil if it was not tracked.
func (q *requests) end(e provider.RequestEnded, now time.Time) *request {
	r := q.open[e.ID]
	if r != nil {
		delete(q.open, e.ID)
		r.failure, q.lastEvent = e.Failure, now
	}
	return r
}

func (q *requests) abandon(which func(*request) bool) {
	maps.DeleteFunc(q.open, func(_ string, r *request) bool { return which(r) })
}

// isActionCode reports whether a request fetches code for the current action.
// The page's hook cannot see these: import() is syntax, not a function.
func (s *State) isActionCode(r *request) bool {
	return (r.kind == "script" || r.kind == "stylesheet") && r.tab == s.strip.current && !r.at.Before(s.action.Began)
}

// Traffic returns the types of the current tab's requests that are under way,
// and when any request last started or ended.
func (s *State) Traffic() (types []string, last time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.requests.open {
		if r.tab == s.strip.current {
			types = append(types, r.kind)
		}
	}
	return types, s.requests.lastEvent
}
