// Package mcpserver serves the browser tools over the Model Context Protocol.
// Each MCP session has a browser session of its own, which ends with it.
// [ServeStdio] and [Handler] run each client's calls in the order of arrival.
package mcpserver

import (
	"context"
	"crypto/rand"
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
}

const methodCallTool = "tools/call"

// New returns a server of the tools, to run on any transport. The options may be nil.
// Calls that a client sends without waiting run in any order, which only a transport can mend.
func New(set *tools.Set, opts *Options) *mcp.Server {
	owners := &owners{set: set, names: map[*mcp.ServerSession]string{}}
	if opts != nil {
		owners.fixed = opts.Owner
	}
	return newServer(set, func(ctx context.Context, request *mcp.CallToolRequest) tools.Result {
		return set.Call(ctx, owners.of(ctx, request.Session), request.Params.Name, request.Params.Arguments)
	})
}

// newServer returns a server that lists the set's tools, and has run choose the browser session and call them.
func newServer(set *tools.Set, run func(context.Context, *mcp.CallToolRequest) tools.Result) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "browser", Version: version()}, nil)
	call := func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result := run(ctx, request)
		content := []mcp.Content{&mcp.TextContent{Text: result.Text}}
		if result.Image != nil {
			content = append(content, &mcp.ImageContent{Data: result.Image, MIMEType: "image/png"})
		}
		return &mcp.CallToolResult{Content: content, IsError: result.Err != nil}, nil
	}
	for _, tool := range set.List() {
		definition := &mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema}
		if tool.ReadOnly {
			definition.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true}
		}
		server.AddTool(definition, call)
	}
	return server
}

// owners names the browser session of each MCP session. An MCP session's own ID
// is a credential, and owners are logged.
type owners struct {
	set   *tools.Set
	fixed string

	mu    sync.Mutex
	names map[*mcp.ServerSession]string
}

func (o *owners) of(ctx context.Context, session *mcp.ServerSession) string {
	if o.fixed != "" {
		return o.fixed
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if name, known := o.names[session]; known {
		return name
	}
	name := "mcp-" + rand.Text()
	o.names[session] = name
	go func() {
		_ = session.Wait()
		o.mu.Lock()
		delete(o.names, session)
		o.mu.Unlock()
		_ = o.set.Release(context.WithoutCancel(ctx), name) // there is nobody left to tell
	}()
	return name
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
