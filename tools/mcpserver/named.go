package mcpserver

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/browser/browser/tools"
)

// namedSessions are the browser sessions of clients that have no MCP session, and so never say that they are done.
type namedSessions struct {
	set     *tools.Set
	timeout time.Duration

	mu   sync.Mutex
	open map[string]*namedSession // by client
}

type namedSession struct {
	owner string // random, because owners are logged and a name may be a credential
	calls int
	idle  *time.Timer // nil during a call
}

// use returns the owner of the client's session, which does not expire until done is called.
func (n *namedSessions) use(client string) (owner string, done func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	s := n.open[client]
	if s == nil {
		s = &namedSession{owner: "mcp-" + rand.Text()}
		n.open[client] = s
	}
	s.calls++
	s.stopTimer()
	return s.owner, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		if s.calls--; s.calls == 0 {
			// A session that was ended in mid-call is released again, as the call may have reopened it.
			wait := n.timeout
			if n.open[client] != s {
				wait = 0
			} else if wait < 0 {
				return
			}
			s.idle = time.AfterFunc(wait, func() { n.expire(client, s) })
		}
	}
}

func (s *namedSession) stopTimer() {
	if s.idle != nil {
		s.idle.Stop()
		s.idle = nil
	}
}

func (n *namedSessions) expire(client string, s *namedSession) {
	n.mu.Lock()
	idle := s.calls == 0
	if idle && n.open[client] == s {
		delete(n.open, client)
	}
	n.mu.Unlock()
	if idle {
		_ = n.set.Release(context.Background(), s.owner) // there is nobody left to tell
	}
}

// end closes the client's session, if it has one.
func (n *namedSessions) end(ctx context.Context, client string) error {
	n.mu.Lock()
	s := n.open[client]
	if s == nil {
		n.mu.Unlock()
		return nil
	}
	delete(n.open, client)
	s.stopTimer()
	n.mu.Unlock()
	return n.set.Release(ctx, s.owner)
}
