// Package mcpserver serves the browser tools over the Model Context Protocol.
// Each MCP session has a browser session of its own, which ends with it.
// [ServeStdio] and [Handler] run each client's calls in the order of arrival.
package mcpserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/browser/browser/tools"
)

// Options configure a server. The zero value is ready for use.
type Options struct {
	// Owner, if not empty, is the browser session that every client gets. The
	// server then leaves it open. It is for a server with one client, over stdio.
	Owner string
	// SessionArgument gives every tool the argument "session", for a client whose conversations
	// share one connection. Each name has a browser session of its own, and "new" asks for a name.
	SessionArgument bool
}

const methodCallTool = "tools/call"

// New returns a server of the tools, to run on any transport. The options may be nil.
// Calls that a client sends without waiting run in any order, which only a transport can mend.
func New(set *tools.Set, opts *Options) *mcp.Server {
	settings := *cmp.Or(opts, &Options{})
	owners := &owners{set: set, fixed: settings.Owner, names: map[*mcp.ServerSession]map[string]string{}}
	return newServer(set, settings.SessionArgument, func(ctx context.Context, request *mcp.CallToolRequest) tools.Result {
		if !settings.SessionArgument {
			owner, _ := owners.of(ctx, request.Session, "")
			return set.Call(ctx, owner, request.Params.Name, request.Params.Arguments)
		}
		name, arguments, err := cutSession(request.Params.Arguments)
		if err != nil {
			return tools.Result{Text: err.Error(), Err: err}
		}
		minted := name == newSession
		if minted {
			name = mintSession()
		}
		owner, isNew := owners.of(ctx, request.Session, name)
		result := set.Call(ctx, owner, request.Params.Name, arguments)
		if minted {
			result.Text = "Session: " + name + "\n" + result.Text
		} else if isNew {
			result.Text += fmt.Sprintf("\nNote: no session had the name %q, so this is a new one", name)
		}
		return result
	})
}

// newServer returns a server that lists the set's tools, and has run choose the browser session and call them.
func newServer(set *tools.Set, named bool, run runner) *mcp.Server {
	instructions := set.Instructions()
	if named {
		instructions += aboutSessions
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "browser", Version: version()}, &mcp.ServerOptions{Instructions: instructions})
	call := func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return run.answer(ctx, request), nil
	}
	for _, tool := range set.List() {
		if named {
			tool.Schema = withSession(tool.Schema)
		}
		definition := &mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema}
		if tool.ReadOnly {
			definition.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true}
		}
		server.AddTool(definition, call)
	}
	return server
}

func resultOf(result tools.Result) *mcp.CallToolResult {
	content := []mcp.Content{&mcp.TextContent{Text: result.Text}}
	if result.Image != nil {
		content = append(content, &mcp.ImageContent{Data: result.Image, MIMEType: "image/png"})
	}
	return &mcp.CallToolResult{Content: content, IsError: result.Err != nil}
}

// owners names the browser sessions of each MCP session. An MCP session's own ID
// is a credential, and owners are logged.
type owners struct {
	set   *tools.Set
	fixed string

	mu    sync.Mutex
	names map[*mcp.ServerSession]map[string]string // by the session argument, which may be empty
}

func (o *owners) of(ctx context.Context, session *mcp.ServerSession, argument string) (owner string, isNew bool) {
	if o.fixed != "" && argument == "" {
		return o.fixed, false
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.names[session] == nil {
		o.names[session] = map[string]string{}
		go o.releaseAfter(context.WithoutCancel(ctx), session)
	}
	if isNew = o.names[session][argument] == ""; isNew {
		o.names[session][argument] = "mcp-" + rand.Text()
	}
	return o.names[session][argument], isNew
}

func (o *owners) releaseAfter(ctx context.Context, session *mcp.ServerSession) {
	_ = session.Wait()
	o.mu.Lock()
	names := o.names[session]
	delete(o.names, session)
	o.mu.Unlock()
	for _, name := range names {
		_ = o.set.Release(ctx, name) // there is nobody left to tell
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/browser/browser" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
