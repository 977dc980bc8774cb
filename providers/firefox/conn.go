package firefox

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"github.com/browser/browser/provider"
)

// params are a command's parameters.
type params = map[string]any

// A protocolError is a command's failure, with one of the specification's codes.
type protocolError struct{ code, message string }

func (e *protocolError) Error() string { return e.code + ": " + e.message }

func hasCode(err error, codes ...string) bool {
	var failure *protocolError
	return errors.As(err, &failure) && slices.Contains(codes, failure.code)
}

type message struct {
	ID                     int
	Method, Error, Message string
	Params, Result         json.RawMessage
}

// A conn is one WebDriver BiDi connection.
type conn struct {
	socket *websocket.Conn
	closed chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message
}

// dial connects. Events reach onEvent in order, and before any answer that followed them.
func dial(ctx context.Context, to provider.Remote, onEvent func(method string, data json.RawMessage)) (*conn, error) {
	opts := &websocket.DialOptions{HTTPHeader: http.Header{}}
	for name, value := range to.Headers {
		opts.HTTPHeader.Set(name, value)
	}
	socket, response, err := websocket.Dial(ctx, to.URL, opts) //nolint:bodyclose // the library does that
	if err != nil {
		if response != nil && (response.StatusCode == http.StatusTooManyRequests || response.StatusCode == http.StatusServiceUnavailable) {
			return nil, provider.ErrBusy
		}
		return nil, err
	}
	socket.SetReadLimit(-1)
	c := &conn{socket: socket, closed: make(chan struct{}), waiting: map[int]chan message{}}
	go c.read(context.WithoutCancel(ctx), onEvent)
	return c, nil
}

func (c *conn) read(ctx context.Context, onEvent func(string, json.RawMessage)) {
	defer close(c.closed)
	for {
		_, data, err := c.socket.Read(ctx)
		if err != nil {
			return
		}
		var m message
		if json.Unmarshal(data, &m) != nil {
			continue
		}
		if m.Method != "" {
			onEvent(m.Method, m.Params)
			continue
		}
		c.mu.Lock()
		answer := c.waiting[m.ID]
		delete(c.waiting, m.ID)
		c.mu.Unlock()
		if answer != nil {
			answer <- m
		}
	}
}

// call runs a command, and decodes its result unless result is nil.
func (c *conn) call(ctx context.Context, method string, arguments params, result any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	answer := make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = answer
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.waiting, id)
	}()
	data, err := json.Marshal(params{"id": id, "method": method, "params": arguments})
	if err != nil {
		return err
	}
	// A write that is cancelled would close the connection for all.
	written := make(chan error, 1)
	go func() { written <- c.socket.Write(context.WithoutCancel(ctx), websocket.MessageText, data) }()
	for {
		select {
		case err := <-written:
			if err != nil {
				return fmt.Errorf("the connection is %w", provider.ErrClosed)
			}
		case m := <-answer:
			if m.Error != "" {
				return &protocolError{m.Error, m.Message}
			} else if result == nil {
				return nil
			}
			return json.Unmarshal(m.Result, result)
		case <-c.closed:
			return fmt.Errorf("the connection is %w", provider.ErrClosed)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *conn) do(ctx context.Context, method string, arguments params) error {
	return c.call(ctx, method, arguments, nil)
}

// tell sends a command whose failure only means that its subject has gone. It does not block.
func (c *conn) tell(method string, arguments params) {
	go c.do(context.Background(), method, arguments) //nolint:errcheck // see above
}

func (c *conn) close() {
	_ = c.socket.CloseNow()
	<-c.closed
}

// bytesValue is the protocol's form of a header's value or a body.
type bytesValue struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

func text(value string) bytesValue { return bytesValue{"string", value} }

func (v bytesValue) bytes() []byte {
	if v.Type != "base64" {
		return []byte(v.Value)
	}
	data, _ := base64.StdEncoding.DecodeString(v.Value) // the browser wrote it
	return data
}

type header struct {
	Name  string     `json:"name"`
	Value bytesValue `json:"value"`
}

// headerList parts the values that a line break joins.
func headerList(headers map[string]string) []header {
	list := []header{}
	for name, values := range headers {
		for value := range strings.SplitSeq(values, "\n") {
			list = append(list, header{name, text(value)})
		}
	}
	return list
}

func headerMap(list []header) map[string]string {
	headers := map[string]string{}
	for _, h := range list {
		headers[h.Name] = string(h.Value.bytes())
	}
	return headers
}
