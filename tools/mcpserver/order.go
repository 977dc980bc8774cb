package mcpserver

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// turnHeader takes a turn's ID through the SDK, which passes a request's headers on and little else.
const turnHeader = "Browser-Turn"

// turns keep each client's tool calls in order. The SDK starts a goroutine for
// a call before any middleware sees it, so the transport takes the call's turn
// on arrival, and the middleware waits for it.
type turns struct {
	mu     sync.Mutex
	byID   map[string]*turn
	queues map[string][]*turn // by client; the first may run
}

// A turn is one call's place in its client's queue.
type turn struct {
	id, client string
	ready      chan struct{}
	// wanted ends when nobody waits for the answer any more.
	wanted  context.Context
	abandon context.CancelFunc
}

func newTurns() *turns {
	return &turns{byID: map[string]*turn{}, queues: map[string][]*turn{}}
}

// join puts a call at the end of the client's queue, and marks its header. The call ends when ctx does.
func (q *turns) join(ctx context.Context, client string, header http.Header) *turn {
	t := &turn{id: rand.Text(), client: client, ready: make(chan struct{})}
	t.wanted, t.abandon = context.WithCancel(ctx)
	header.Set(turnHeader, t.id)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.byID[t.id] = t
	if q.queues[client] = append(q.queues[client], t); len(q.queues[client]) == 1 {
		close(t.ready)
	}
	return t
}

// yield lets the calls behind t go on. It may be repeated.
func (q *turns) yield(t *turn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.queues[t.client], t)
	if at < 0 {
		return
	}
	rest := slices.Delete(q.queues[t.client], at, at+1)
	if q.queues[t.client] = rest; len(rest) == 0 {
		delete(q.queues, t.client)
	} else if at == 0 {
		close(rest[0].ready)
	}
}

// forget ends a turn. Every turn needs it, since the SDK may refuse a call before the middleware.
func (q *turns) forget(t *turn) {
	t.abandon()
	q.yield(t)
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.byID, t.id)
}

// abandon ends the client's running call and those that wait.
func (q *turns) abandon(client string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	// From the back, so that the end of one call does not start the next.
	for _, t := range slices.Backward(q.queues[client]) {
		t.abandon()
	}
}

// inOrder is the middleware that runs a tool call in its turn.
func (q *turns) inOrder(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method != methodCallTool || request.GetExtra() == nil {
			return next(ctx, method, request)
		}
		q.mu.Lock()
		t := q.byID[request.GetExtra().Header.Get(turnHeader)]
		q.mu.Unlock()
		if t == nil { // its client has gone already
			return nil, context.Canceled
		}
		defer q.yield(t)
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(t.wanted, cancel)()
		select {
		case <-t.ready:
		case <-ctx.Done():
		}
		if ctx.Err() != nil || t.wanted.Err() != nil {
			return nil, context.Canceled
		}
		return next(ctx, method, request)
	}
}
