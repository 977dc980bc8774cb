package mcpserver_test

import (
	"context"
	"io"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/mcpserver"
)

func byStdio(opts *mcpserver.Options) func(*testing.T, *tools.Set) mcp.Transport {
	return func(t *testing.T, set *tools.Set) mcp.Transport {
		c := overStdio(t, set, opts)
		return &mcp.IOTransport{Reader: io.NopCloser(c.answers), Writer: c}
	}
}

func byHTTP(t *testing.T, set *tools.Set) mcp.Transport {
	server := httptest.NewServer(mcpserver.Handler(set, nil))
	t.Cleanup(server.Close)
	return &mcp.StreamableClientTransport{Endpoint: server.URL + "?session=mine"} // or the newer protocol is not offered
}

func TestALinkGoesPastTheModelIfTheClientCanShowIt(t *testing.T) {
	const link = "http://127.0.0.1:1/#token"
	for name, way := range map[string]struct {
		transport func(*testing.T, *tools.Set) mcp.Transport
		arguments map[string]any
	}{
		"stdio":  {byStdio(nil), map[string]any{"reason": "Sign in"}},
		"a name": {byStdio(&mcpserver.Options{SessionArgument: true}), map[string]any{"reason": "Sign in", "session": "mine"}},
		"HTTP":   {byHTTP, map[string]any{"reason": "Sign in"}},
	} {
		for _, protocol := range []string{"2025-11-25", "2026-07-28"} {
			for reply, want := range map[string]struct{ first, second string }{
				"accept":  {"has been sent its link", "HANDED_OFF"},
				"decline": {"NOT_APPROVED: your user has not opened the link", "NOT_APPROVED"},
				"cannot":  {link, "HANDED_OFF"},
			} {
				t.Run(name+" "+protocol+" "+reply, func(t *testing.T) {
					var shown string
					opts := &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
						shown = r.Params.URL + " " + r.Params.Message
						return &mcp.ElicitResult{Action: reply}, nil
					}}
					if reply != "cannot" {
						opts.Capabilities = &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: &mcp.URLElicitationCapabilities{}}}
					}
					set := tools.New(testbrowser.Open(t, &fake.Provider{}, browser.Config{}), &tools.Options{Link: func(*browser.Session) string { return link }})
					client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, opts).Connect(t.Context(), way.transport(t, set), &mcp.ClientSessionOptions{ProtocolVersion: protocol})
					if err != nil {
						t.Fatal(err)
					}
					defer client.Close()
					if got := client.InitializeResult().ProtocolVersion; got != protocol {
						t.Fatalf("the protocol is %s", got)
					}
					for _, says := range []string{want.first, want.second} {
						result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_handoff", Arguments: way.arguments})
						if err != nil {
							t.Fatal(err)
						}
						if text := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(text, says) || says != link && strings.Contains(text, link) {
							t.Errorf("got %s, want %s", text, says)
						}
					}
					if asked := strings.HasPrefix(shown, link) && strings.HasSuffix(shown, "Sign in"); asked == (reply == "cannot") {
						t.Errorf("the user was shown %q", shown)
					}
				})
			}
		}
	}
}
