package mcpserver

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/internal/courier"
)

// linkRequest names the request that a client open the link of a hand-off.
const linkRequest = "link"

// A runner chooses a call's browser session, and runs its tool.
type runner func(context.Context, *mcp.CallToolRequest) tools.Result

// answer runs a call. If that hands the session off, and the client can show its user a link, the call
// takes two rounds: the first asks for that, and the second has the reply. The model then never sees the link.
func (run runner) answer(ctx context.Context, request *mcp.CallToolRequest) *mcp.CallToolResult {
	if reply, ok := request.Params.InputResponses[linkRequest].(*mcp.ElicitResult); ok {
		if reply.Action == "accept" {
			return resultOf(tools.Result{Text: request.Params.RequestState})
		}
		return resultOf(run.takeBack(ctx, request))
	}
	var ask *mcp.ElicitParams
	if can := request.ClientCapabilities(); can != nil && can.Elicitation != nil && can.Elicitation.URL != nil {
		ctx = courier.With(ctx, func(link, reason string) {
			ask = &mcp.ElicitParams{Mode: "url", URL: link, ElicitationID: rand.Text(), Message: "The agent asks you to take over its browser: " + reason}
		})
	}
	result := run(ctx, request)
	if ask == nil {
		return resultOf(result)
	}
	return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{linkRequest: ask}, RequestState: result.Text}
}

// takeBack undoes the hand-off of a request, in the same browser session.
func (run runner) takeBack(ctx context.Context, request *mcp.CallToolRequest) tools.Result {
	var given struct{ Session string }
	_ = json.Unmarshal(request.Params.Arguments, &given) // the first round has checked them
	arguments := map[string]any{"takeBack": true}
	if given.Session != "" {
		arguments["session"] = given.Session
	}
	undo, params := *request, mcp.CallToolParamsRaw{Name: request.Params.Name}
	params.Arguments, _ = json.Marshal(arguments) // plain data
	undo.Params = &params
	result := run(ctx, &undo)
	if result.Err == nil {
		result.Err = fault.NotApproved.Errorf("your user has not opened the link; the session is still yours")
		result.Text = result.Err.Error() + "\n\n" + result.Text
	}
	return result
}
