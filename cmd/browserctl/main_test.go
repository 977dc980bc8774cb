package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/observe"
	"github.com/browser/browser/provider"
)

func TestCommands(t *testing.T) {
	site, executable := testsite.New(t), testbrowser.Executable(t)
	url := site.Add("/", `<button onclick="this.className = 'on'">Go</button>`)
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		line, stdin string
		status      int
		says        string
	}{
		{line: "doctor", says: "ok       the chromedp provider drives the browser"},
		{line: "doctor --executable /no/such", status: 1, says: "missing  Chromium: \"/no/such\" is not a program that can be run; correct"},
		{line: "install --provider playwright", says: "ok       Playwright driver: "},
		{line: "snapshot URL", says: "Refs: 1\n\n- button \"Go\" [ref=e1]\n"},
		{line: "snapshot ftp://x", status: 1, says: "URL_NOT_ALLOWED"},
		{line: "capture URL --width 360,720 --json", says: `-720-1.png"],"next_action":"none"}`},
		{line: "measure -", stdin: "\ufeffTarget: URL\r\n\r\nwidth: 400px\r\nselector: body > button\r\n", says: "1 of 1 selector found at 400 px"},
		{line: "interact -", stdin: "target: URL\nclick: button\nread: button", says: "value"},
		{line: "report", says: "reported 4 artifacts of 1 page"},
		{line: "render URL --executable /no/such", says: "verdict: fail\nsummary: NO_BROWSER"},
		{line: "render URL --executable /bin/false --exit-code", status: 1, says: "summary: BROWSER_LAUNCH_FAILED"},
		{line: "measure URL", status: 2, says: "at least one selector"},
		{line: "interact URL tap:a", status: 2, says: "click:SELECTOR"},
		{line: "capture URL --width 9", status: 2, says: "240"},
		{line: "render -", stdin: "target: URL\nclick: a", status: 2, says: "line 2"},
		{line: "render -", stdin: strings.Repeat("x", 2<<20), status: 2, says: "longer than"},
		{line: "mcp --http 0.0.0.0:0", status: 2, says: "needs a bearer token"},
		{line: "mcp --tools some", status: 2, says: "neither core nor all"},
		{line: "__complete mcp --provider c", says: "chromedp\nplaywright\n"},
	} {
		var output bytes.Buffer
		args := strings.Fields(strings.ReplaceAll(c.line, "URL", url))
		if !strings.Contains(c.line, "--executable") && args[0] != "__complete" {
			args = append(args, "--executable", executable)
		}
		status := run(t.Context(), args, strings.NewReader(strings.ReplaceAll(c.stdin, "URL", url)), &output, &output)
		if status != c.status || !strings.Contains(output.String(), c.says) {
			t.Errorf("%s: want status %d with %q; got %d with\n%s", c.line, c.status, c.says, status, &output)
		}
	}
}

// serveMCP runs the command mcp, and returns its client. Stop waits for it to end well.
func serveMCP(t *testing.T, flags ...string) (client *mcp.ClientSession, stop func()) {
	t.Helper()
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	status := make(chan int)
	go func() {
		status <- run(context.WithoutCancel(t.Context()), append([]string{"mcp"}, flags...), serverIn, serverOut, os.Stderr)
	}()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return client, func() {
		t.Helper()
		if _ = client.Close(); <-status != 0 {
			t.Fatal("the server failed")
		}
	}
}

func TestMCPOverStdioKeepsALogin(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		url, state := testsite.New(t).Add("/", `<script>document.write(localStorage.visits = +(localStorage.visits ?? 0) + 1)</script>`), filepath.Join(t.TempDir(), "state.json")
		for i, flag := range []string{"--save-state", "--state"} {
			client, stop := serveMCP(t, "--provider", p.Name(), "--executable", testbrowser.Executable(t), flag, state)
			result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_navigate", Arguments: map[string]any{"url": url}})
			if err != nil || !strings.HasSuffix(result.Content[0].(*mcp.TextContent).Text, []string{`"1"`, `"2"`}[i]) {
				t.Errorf("%s: got %+v, %v", flag, result.Content[0], err)
			}
			stop()
		}
	})
}

func FuzzInputLines(f *testing.F) {
	f.Add("target: http://a/\nwidth: 360, 720\ntype: a\\:b:#i\nselector: a:hover")
	f.Fuzz(func(t *testing.T, text string) {
		keys := []string{"target", "width", "selector", "click", "press", "type", "read"}
		var in, crlf input
		err := in.readLines(strings.NewReader(text), keys)
		if err != nil || strings.HasPrefix(text, "\xff") || strings.HasPrefix(text, "\xfe") {
			return
		}
		if err := crlf.readLines(strings.NewReader(strings.ReplaceAll(text, "\n", "\r\n")), keys); err != nil || !reflect.DeepEqual(in, crlf) || in.target == "" {
			t.Fatalf("%q gives %+v, and with CRLF %+v, %v", text, in, crlf, err)
		}
		for _, action := range in.actions {
			if _, err := observe.ParseAction(action.String()); err != nil {
				t.Fatal(err)
			}
		}
	})
}
