package chromedp

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (c *browserContext) Block(_ context.Context, types []string) error {
	c.blocked = types
	return nil
}

// interceptionSetup pauses no more requests than it must, since each costs a round trip.
func (t *tab) interceptionSetup() []devtools.Command {
	if t.opts.Stub != nil || t.opts.Credentials != nil {
		return []devtools.Command{devtools.With(fetch.Enable, fetch.EnableParams{HandleAuthRequests: devtools.True()})}
	}
	var patterns []*fetch.RequestPattern
	for _, kind := range t.context.blocked {
		patterns = append(patterns, &fetch.RequestPattern{ResourceType: network.ResourceType(strings.ToUpper(kind[:1]) + kind[1:])})
	}
	if patterns == nil {
		return nil
	}
	return []devtools.Command{devtools.With(fetch.Enable, fetch.EnableParams{Patterns: patterns})}
}

// answerRequest ignores errors: they mean that the page gave the request up.
func (t *tab) answerRequest(s *session, e *fetch.EventRequestPaused) {
	if slices.Contains(t.context.blocked, strings.ToLower(string(e.ResourceType))) {
		_ = devtools.Do(context.Background(), s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
		return
	}
	var response *provider.Response
	if t.opts.Stub != nil {
		request := provider.Request{Method: e.Request.Method, URL: e.Request.URL, Headers: headersOf(e.Request.Headers)}
		for _, part := range e.Request.PostDataEntries {
			request.Body = append(request.Body, part.Bytes...)
		}
		response = t.opts.Stub(request)
	}
	if response == nil {
		_ = devtools.Do(context.Background(), s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	if response.Fail {
		_ = s.Call(context.Background(), fetch.FailRequest.Method, map[string]any{"requestId": e.RequestID, "errorReason": "Failed"}, nil)
		return
	}
	// Without a body the browser would fetch the real one, so an empty one must be sent.
	params := map[string]any{"requestId": e.RequestID, "responseCode": response.Status, "body": response.Body}
	var headers []*fetch.HeaderEntry
	for name, values := range response.Headers {
		for value := range strings.SplitSeq(values, "\n") {
			headers = append(headers, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	params["responseHeaders"] = headers
	_ = s.Call(context.Background(), fetch.FulfillRequest.Method, params, nil)
}

// answerChallenge offers the credentials, once: a second challenge to one
// request means that they are wrong.
func (t *tab) answerChallenge(s *session, e *fetch.EventAuthRequired) {
	const remembered = 1000
	answer := &fetch.AuthChallengeResponse{Response: "CancelAuth"}
	t.mu.Lock()
	if c := t.opts.Credentials; c != nil && c.Origin == e.AuthChallenge.Origin && !t.challenged[e.RequestID] {
		if t.challenged == nil || len(t.challenged) > remembered {
			t.challenged = map[fetch.RequestID]bool{}
		}
		t.challenged[e.RequestID] = true
		answer = &fetch.AuthChallengeResponse{Response: "ProvideCredentials", Username: c.Username, Password: c.Password}
	}
	t.mu.Unlock()
	_ = devtools.Do(context.Background(), s, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: answer})
}
