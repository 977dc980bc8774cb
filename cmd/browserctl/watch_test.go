package main

import (
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const liveLink = "http://127.0.0.1:"

func TestAWatchedSessionIsHandedOffAndDoesNotIdleOut(test *testing.T) {
	t := newTerminal(test)
	t.expect(1, "open URL --watch", "watch")
	t.open("Add", "--watch", "--idle-timeout", "1s")
	handed := t.expect(0, liveLink, "handoff", "Please sign in")
	time.Sleep(1500 * time.Millisecond)
	if link := t.expect(0, liveLink, "watch", "--view-only"); strings.Contains(handed, link) {
		t.Errorf("both links are %s", link)
	}
	t.expect(1, "HANDED_OFF", "click", "e2")
	t.expect(1, "nobody has come", "wait", "--handed-back", "--ms", "1")
	t.expect(0, `button "Add"`, "handoff", "--take-back")
	t.expect(0, "closed", "close")

	t.open("Add")
	for _, command := range [][]string{{"watch"}, {"handoff", "Please sign in"}, {"wait", "--handed-back"}} {
		t.expect(1, "started without --watch", command...)
	}
}

func TestWatchFindsAnMCPServer(test *testing.T) {
	t := newTerminal(test)
	client, stop := serveMCP(test, "--watch", "--executable", t.executable)
	t.expect(1, "no browser session just now", "watch")
	if _, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_snapshot"}); err != nil {
		t.Error(err)
	}
	t.expect(0, liveLink, "watch")
	stop()
}
