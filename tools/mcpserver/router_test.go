package mcpserver_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/browser/browser/tools/mcpserver"
)

// An httpClient calls a handler with no connection, so that the fake clock can tell when a request is blocked.
type httpClient struct {
	handler http.Handler
	url     string
	header  http.Header
}

func (c httpClient) send(ctx context.Context, method string, body io.Reader) *httptest.ResponseRecorder {
	request, response := httptest.NewRequestWithContext(ctx, method, c.url, body), httptest.NewRecorder()
	request.Header = c.header.Clone()
	c.handler.ServeHTTP(response, request)
	return response
}

func (c httpClient) post(ctx context.Context, message string) string {
	return c.send(ctx, http.MethodPost, strings.NewReader(message)).Body.String()
}

func newHTTPClient(handler http.Handler, query string) httpClient {
	return httpClient{handler, "http://localhost/mcp" + query, http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer sesame"},
	}}
}

func (c httpClient) sessionlessFor(tool string) httpClient {
	c.header = c.header.Clone()
	c.header.Set("Mcp-Protocol-Version", "2026-07-28")
	c.header.Set("Mcp-Method", "tools/call")
	c.header.Set("Mcp-Name", "browser_"+tool)
	return c
}

// inBothProtocols gives a test a client that can navigate, and what its calls carry.
func inBothProtocols(t *testing.T, test func(t *testing.T, s *staller, c httpClient, meta string)) {
	t.Helper()
	for _, meta := range []string{"", sessionless} {
		synctest.Test(t, func(t *testing.T) {
			s := newStaller(t)
			c := newHTTPClient(mcpserver.Handler(s.set, &mcpserver.HTTPOptions{Token: "sesame"}), "?session=a")
			if meta == "" {
				c.header.Set("Mcp-Session-Id", c.send(t.Context(), http.MethodPost, strings.NewReader(initialize)).Header().Get("Mcp-Session-Id"))
			} else {
				c = c.sessionlessFor("navigate")
			}
			test(t, s, c, meta)
			c.send(t.Context(), http.MethodDelete, nil)
			time.Sleep(time.Minute)
			if _, open := s.provider.Open(); open != 0 {
				t.Errorf("%d browser sessions outlived DELETE", open)
			}
		})
	}
}

func TestAShortCallDoesNotOvertakeALongOne(t *testing.T) {
	inBothProtocols(t, func(t *testing.T, _ *staller, c httpClient, meta string) {
		body, upload := io.Pipe()
		go c.send(t.Context(), http.MethodPost, body)
		synctest.Wait()
		second := make(chan string, 1)
		go func() { second <- c.post(t.Context(), visit(3, meta, "second")) }()
		time.Sleep(10 * time.Second)
		if len(second) > 0 {
			t.Fatal("the second call ran first")
		}
		_, _ = io.WriteString(upload, visit(2, meta, "first"))
		_ = upload.Close()
		if got := <-second; !strings.Contains(got, "/second") {
			t.Errorf("got %s", got)
		}
	})
}

func TestACallEndsWithItsClient(t *testing.T) {
	inBothProtocols(t, func(t *testing.T, s *staller, c httpClient, meta string) {
		connected, hangUp := context.WithCancel(t.Context())
		for i, end := range []func(){hangUp, func() { c.send(t.Context(), http.MethodDelete, nil) }} {
			s.armed.Store(true)
			go c.post([]context.Context{connected, t.Context()}[i], visit(2+i, meta, "stalls"))
			<-s.began
			go end()
			if synctest.Wait(); len(s.ended) == 0 {
				t.Fatalf("ending %d left the call running", i)
			}
			<-s.ended
		}
	})
}

func TestSessionlessCallsShareASessionByName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStaller(t)
		handler := mcpserver.Handler(s.set, &mcpserver.HTTPOptions{Token: "sesame"})
		newHTTPClient(handler, "?session=a").sessionlessFor("navigate").post(t.Context(), visit(1, sessionless, "mine"))
		for query, want := range map[string]string{"?session=a": "/mine", "?session=b": "about:blank", "": "about:blank"} {
			if got := newHTTPClient(handler, query).sessionlessFor("tabs").post(t.Context(), toolCall(1, sessionless, "tabs", "{}")); !strings.Contains(got, want) {
				t.Errorf("%q: got %s", query, got)
			}
		}
		time.Sleep(time.Hour + time.Minute)
		if _, open := s.provider.Open(); open != 0 {
			t.Errorf("%d browser sessions outlived the timeout", open)
		}
	})
}

func TestAPreflightNeedsNoToken(t *testing.T) {
	handler := mcpserver.Handler(newStaller(t).set, &mcpserver.HTTPOptions{Token: "sesame", Origins: []string{"https://app.test"}})
	for origin, want := range map[string]string{"https://app.test": "https://app.test", "https://other.test": ""} {
		c := httpClient{handler, "http://localhost/mcp", http.Header{"Origin": {origin}, "Access-Control-Request-Method": {"DELETE"}}}
		if got := c.send(t.Context(), http.MethodOptions, nil); got.Code != http.StatusNoContent || got.Header().Get("Access-Control-Allow-Origin") != want {
			t.Errorf("%s: got %d %v", origin, got.Code, got.Header())
		}
	}
}
