package chromedp

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/fetch"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// answerRequest ignores errors: they mean that the page gave the request up.
func (t *tab) answerRequest(s *session, e *fetch.EventRequestPaused) {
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
