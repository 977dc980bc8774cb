package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A tool is one contestant, with its default settings. Do returns the first
// view that the tool offers after a step: open URL, click REF, fill REF TEXT,
// press KEY, look, or whole (a view with every text and link). Ours also take batch JSON.
type tool struct {
	do          func(step ...string) (string, error)
	definitions func() (string, error) // nil without MCP
	close       func()
}

// ways are what may follow the name of one of our tools and a "+", each with its flag. With "batch", the errand takes one call for each form.
var ways = map[string]string{"diff": "--diff", "compact": "--compact", "batch": "--compact"}

type arguments = map[string]any

// A dialect words a step as a server's tool calls.
type dialect func(step []string) (name string, args arguments, thenLook bool)

func (l *lab) start(name string) (*tool, error) {
	name, way, _ := strings.Cut(name, "+")
	switch name {
	case "chromedp", "playwright":
		command := []string{l.browserctl, "mcp", "--provider", name, "--executable", l.chromium}
		if way != "" {
			command = append(command, ways[way])
		}
		return l.connect(ours, command...)
	case "watched":
		return l.connect(ours, l.browserctl, "mcp", "--watch", "--executable", l.chromium)
	case "firefox":
		return l.connect(ours, l.browserctl, "mcp", "--provider", name, "--executable", l.firefox)
	case "playwright-mcp":
		return l.connect(playwrightMCP, "node", l.modules+"/@playwright/mcp/cli.js",
			"--headless", "--isolated", "--no-sandbox", "--viewport-size=1280x800", "--executable-path="+l.chromium)
	case "devtools-mcp":
		return l.connect(devtoolsMCP, "node", l.modules+"/chrome-devtools-mcp/build/src/bin/chrome-devtools-mcp.js", "--headless", "--isolated",
			"--no-usage-statistics", "--no-performance-crux", "--no-page-id-routing", "--viewport=1280x800", "-e", l.chromium)
	case "agent-browser":
		return l.agentBrowser(), nil
	}
	return nil, fmt.Errorf("there is no tool %q", name)
}

func ours(step []string) (string, arguments, bool) {
	switch step[0] {
	case "open":
		return "browser_navigate", arguments{"url": step[1]}, false
	case "click":
		return "browser_click", arguments{"ref": step[1]}, false
	case "fill":
		return "browser_fill", arguments{"ref": step[1], "text": step[2]}, false
	case "press":
		return "browser_press", arguments{"key": step[1]}, false
	case "batch":
		return "browser_batch", arguments{"steps": json.RawMessage(step[1])}, false
	case "whole":
		return "browser_snapshot", arguments{"maxChars": 100_000_000}, false
	}
	return "browser_snapshot", arguments{}, false
}

func playwrightMCP(step []string) (string, arguments, bool) {
	switch step[0] {
	case "open":
		return "browser_navigate", arguments{"url": step[1]}, true
	case "click":
		return "browser_click", arguments{"target": step[1]}, true
	case "fill":
		return "browser_type", arguments{"target": step[1], "text": step[2]}, true
	case "press":
		return "browser_press_key", arguments{"key": step[1]}, true
	}
	return "browser_snapshot", arguments{}, false
}

func devtoolsMCP(step []string) (string, arguments, bool) {
	switch step[0] {
	case "open":
		return "navigate_page", arguments{"url": step[1]}, true
	case "click":
		return "click", arguments{"uid": step[1], "includeSnapshot": true}, false
	case "fill":
		return "fill", arguments{"uid": step[1], "value": step[2], "includeSnapshot": true}, false
	case "press":
		return "press_key", arguments{"key": step[1], "includeSnapshot": true}, false
	}
	return "take_snapshot", arguments{}, false
}

// Playwright MCP answers most actions with a link to a file that has the view.
var savedView = regexp.MustCompile(`\[Snapshot\]\(([^)]+)\)`)

func (l *lab) connect(words dialect, command ...string) (*tool, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	session, err := client.Connect(l.ctx, &mcp.CommandTransport{Command: l.command(command...)}, nil)
	if err != nil {
		return nil, err
	}
	t := &tool{close: func() { _ = session.Close() }}
	t.definitions = func() (string, error) {
		list, err := session.ListTools(l.ctx, nil)
		if err != nil {
			return "", err
		}
		text, err := json.Marshal(list.Tools)
		return string(text), err
	}
	t.do = func(step ...string) (string, error) {
		name, args, thenLook := words(step)
		result, err := session.CallTool(l.ctx, &mcp.CallToolParams{Name: name, Arguments: args})
		if err != nil {
			return "", err
		}
		var view string
		for _, part := range result.Content {
			if text, ok := part.(*mcp.TextContent); ok {
				view += text.Text
			}
		}
		switch saved := savedView.FindStringSubmatch(view[:min(len(view), 4000)]); {
		case result.IsError:
			return "", fmt.Errorf("%s: %s", name, view)
		case saved != nil:
			file, err := os.ReadFile(filepath.Join(l.dir, saved[1]))
			return string(file), err
		case thenLook:
			return t.do("look")
		}
		return view, nil
	}
	return t, nil
}

// agentBrowser goes through the command line, which is that tool's quickest way.
func (l *lab) agentBrowser() *tool {
	program := l.modules + "/agent-browser/bin/agent-browser-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	run := func(words ...string) (string, error) {
		output, err := l.command(append([]string{program}, words...)...).Output()
		return string(output), err
	}
	return &tool{
		close: func() { _, _ = run("close") },
		do: func(step ...string) (string, error) {
			switch step[0] {
			case "whole":
				return run("snapshot", "--urls")
			case "look":
				return run("snapshot")
			case "click", "fill":
				step[1] = "@" + step[1]
			}
			if _, err := run(step...); err != nil {
				return "", err
			}
			return run("snapshot")
		},
	}
}
