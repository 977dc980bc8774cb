package chromedp

import (
	"context"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// A conn routes the messages of one connection to its sessions. Events and
// replies are handled on one goroutine, in the order in which they arrive.
type conn struct {
	transport chromedp.Transport
	outbox    chan *cdproto.Message
	done      chan struct{} // closed when the connection is lost
	running   sync.WaitGroup

	mu       sync.Mutex
	lastID   int64
	replies  map[int64]chan *cdproto.Message
	sessions map[target.SessionID]*session
}

// A session is the part of a connection that belongs to one target.
type session struct {
	conn     *conn
	id       target.SessionID
	parent   *session
	handle   func(devtools.Message) // must not block
	onDetach func()
	detached chan struct{}
}

func newConn(transport chromedp.Transport) *conn {
	return &conn{
		transport: transport, outbox: make(chan *cdproto.Message, 256), done: make(chan struct{}),
		replies: map[int64]chan *cdproto.Message{}, sessions: map[target.SessionID]*session{},
	}
}

// session adds a session. Its caller sets handle before the next message is read.
func (c *conn) session(id target.SessionID, parent *session) *session {
	s := &session{conn: c, id: id, parent: parent, handle: func(devtools.Message) {}, onDetach: func() {}, detached: make(chan struct{})}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions[id] = s
	return s
}

func (c *conn) start() {
	c.running.Go(c.read)
	c.running.Go(c.write)
}

func (c *conn) close() {
	_ = c.transport.Close()
	c.running.Wait()
}

func (c *conn) read() {
	defer close(c.done)
	for {
		message := new(cdproto.Message)
		if c.transport.Read(context.Background(), message) != nil {
			return
		}
		c.mu.Lock()
		reply, s := c.replies[message.ID], c.sessions[message.SessionID]
		delete(c.replies, message.ID)
		c.mu.Unlock()
		switch {
		case reply != nil:
			reply <- message
		case s != nil && message.Method != "":
			event := devtools.Message{Method: string(message.Method), Params: message.Params}
			devtools.On(event, target.DetachedFromTarget, func(e *target.EventDetachedFromTarget) { c.detach(e.SessionID) })
			s.handle(event)
		}
	}
}

func (c *conn) write() {
	for {
		select {
		case message := <-c.outbox:
			if c.transport.Write(context.Background(), message) != nil {
				_ = c.transport.Close()
			}
		case <-c.done:
			return
		}
	}
}

// detach ends a session and those below it, of which the browser says nothing.
func (c *conn) detach(id target.SessionID) {
	c.mu.Lock()
	s := c.sessions[id]
	delete(c.sessions, id)
	var children []target.SessionID
	for _, other := range c.sessions {
		if s != nil && other.parent == s {
			children = append(children, other.id)
		}
	}
	c.mu.Unlock()
	for _, child := range children {
		c.detach(child)
	}
	if s != nil {
		s.onDetach()
		close(s.detached)
	}
}

// Call implements devtools.Session.
func (s *session) Call(ctx context.Context, method string, params, result any) error {
	return s.send(ctx, devtools.Command{Method: method, Params: params})(result)
}

// all sends commands in order without waiting in between, and returns the first error.
func (s *session) all(ctx context.Context, commands ...devtools.Command) error {
	return s.sendAll(ctx, commands)()
}

// sendAll queues commands. The function that it returns must be called, and waits for the replies.
func (s *session) sendAll(ctx context.Context, commands []devtools.Command) func() error {
	waits := make([]func(any) error, len(commands))
	for i, command := range commands {
		waits[i] = s.send(ctx, command)
	}
	return func() (err error) {
		for _, wait := range waits {
			if failure := wait(nil); err == nil {
				err = failure
			}
		}
		return err
	}
}

// send queues a command. The function that it returns must be called, and waits for the reply.
func (s *session) send(ctx context.Context, command devtools.Command) func(result any) error {
	params, err := devtools.Encode(command.Params)
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return func(any) error { return err }
	}
	c, reply := s.conn, make(chan *cdproto.Message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.replies[id] = reply
	c.mu.Unlock()
	select {
	case c.outbox <- &cdproto.Message{ID: id, SessionID: s.id, Method: cdproto.MethodType(command.Method), Params: params}:
	case <-c.done:
	case <-ctx.Done():
	}

	return func(result any) error {
		select {
		case message := <-reply:
			return decodeReply(command.Method, message, result)
		case <-s.detached:
		case <-c.done:
		case <-ctx.Done():
		}
		c.mu.Lock()
		delete(c.replies, id)
		c.mu.Unlock()
		switch {
		case len(reply) > 0:
			return decodeReply(command.Method, <-reply, result)
		case ctx.Err() != nil:
			return ctx.Err()
		}
		return provider.ErrClosed
	}
}

// sessionNotFound is the code of a command to a target that has just gone.
const sessionNotFound = -32001

func decodeReply(method string, message *cdproto.Message, result any) error {
	switch {
	case message.Error != nil && message.Error.Code == sessionNotFound:
		return provider.ErrClosed
	case message.Error != nil:
		return fmt.Errorf("%s: %s", method, message.Error.Message)
	case result == nil:
		return nil
	}
	return devtools.Decode(message.Result, result)
}
