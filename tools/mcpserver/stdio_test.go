package mcpserver_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/mcpserver"
)

const (
	initialize = `{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t"}}}`
	// sessionless makes a call one of protocol 2026-07-28.
	sessionless = `"_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}, "io.modelcontextprotocol/clientInfo": {"name": "t"}},`
)

func toolCall(id int, meta, tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": {%s "name": "browser_%s", "arguments": %s}}`, id, meta, tool, arguments)
}

func visit(id int, meta, path string) string {
	return toolCall(id, meta, "navigate", `{"url": "http://127.0.0.1/`+path+`"}`)
}

// A staller holds the navigation after it is armed, until that is cancelled.
type staller struct {
	armed        atomic.Bool
	began, ended chan struct{}
	provider     *fake.Provider
	set          *tools.Set
}

func newStaller(t *testing.T) *staller {
	t.Helper()
	s := &staller{began: make(chan struct{}, 1), ended: make(chan struct{}, 1)}
	s.provider = &fake.Provider{Before: func(ctx context.Context, method string) error {
		if method == "Navigate" && s.armed.Swap(false) {
			s.began <- struct{}{}
			<-ctx.Done()
			s.ended <- struct{}{}
			return ctx.Err()
		}
		return nil
	}}
	s.set = tools.New(testbrowser.Open(t, s.provider, browser.Config{NavigationTimeout: 1 << 50}), nil)
	return s
}

type stdioClient struct {
	io.WriteCloser
	answers *bufio.Reader
}

func overStdio(t *testing.T, set *tools.Set, opts *mcpserver.Options) stdioClient {
	t.Helper()
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	done := make(chan error)
	go func() { done <- mcpserver.ServeStdio(context.WithoutCancel(t.Context()), set, in, out, opts) }()
	t.Cleanup(func() {
		_ = requests.Close()
		go func() { _, _ = io.Copy(io.Discard, answers) }()
		if err := <-done; err != nil {
			t.Error(err)
		}
		_ = out.Close()
	})
	return stdioClient{requests, bufio.NewReader(answers)}
}

func (c stdioClient) send(lines ...string) { _, _ = io.WriteString(c, strings.Join(lines, "\n")+"\n") }

func (c stdioClient) answer() string {
	line, _ := c.answers.ReadString('\n')
	return line
}

func TestStdioRunsCallsInOrder(t *testing.T) {
	c := overStdio(t, newStaller(t).set, nil)
	var lines []string
	for i := 0; i < 60; i += 3 {
		// The SDK refuses the unknown tool, which must not hold up the rest.
		lines = append(lines, visit(i, sessionless, fmt.Sprint("page", i, "x")), toolCall(i+1, sessionless, "fly", "{}"), toolCall(i+2, sessionless, "tabs", "{}"))
	}
	c.send(lines...)
	for range lines {
		var id int
		answer := c.answer()
		if _, err := fmt.Sscanf(answer, `{"jsonrpc":"2.0","id":%d`, &id); err != nil || id%3 == 2 && !strings.Contains(answer, fmt.Sprint("page", id-2, "x")) {
			t.Fatalf("got %s", answer)
		}
	}
}

func TestStdioCancelsRunningAndWaitingCalls(t *testing.T) {
	s := newStaller(t)
	c := overStdio(t, s.set, nil)
	s.armed.Store(true)
	c.send(visit(1, sessionless, "stalls"), visit(2, sessionless, "never"), toolCall(3, sessionless, "tabs", "{}"))
	<-s.began
	const cancel = `{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": %d}}`
	c.send(fmt.Sprintf(cancel, 2), fmt.Sprintf(cancel, 1))
	<-s.ended
	if got := c.answer(); !strings.Contains(got, `"id":3`) || strings.Contains(got, "never") {
		t.Errorf("got %s", got)
	}
	s.armed.Store(true)
	c.send(visit(4, sessionless, "stalls"))
	<-s.began
	_ = c.Close()
	<-s.ended
}

func TestStdioOutlivesBadMessages(t *testing.T) {
	c := overStdio(t, tools.New(nil, nil), nil)
	huge := strings.Repeat("x", 17<<20)
	for _, bad := range [][2]string{
		{`tea`, `"id":null`},
		{`{"jsonrpc": "2.0", "id": 4, "method": `, `"id":4`},
		{`{"id": "five", "method": "ping"}`, `"id":"five"`},
		{`[]`, `-32600`},
		{`{"jsonrpc": "2.0", "id": 6, "params": {"text": "` + huge + `"}}`, `"id":6`},
		{`{"params": {"id": 1, "text": "` + huge + `"}, "jsonrpc": "2.0", "id": 7}`, `"id":7`},
	} {
		c.send(bad[0])
		if got := c.answer(); !strings.Contains(got, `"error"`) || !strings.Contains(got, bad[1]) {
			t.Errorf("%.40s: got %s", bad[0], got)
		}
	}
	c.send("", initialize+"\r")
	if got := c.answer(); !strings.Contains(got, `"result"`) {
		t.Errorf("got %s", got)
	}
}
