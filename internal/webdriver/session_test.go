package webdriver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/testwant"
	"github.com/browser/browser/provider"
)

const created = `{"value":{"sessionId":"7","capabilities":{}}}`

// serve starts a server with a status and a way to answer a new session. It tells the sessions that are deleted.
func serve(t *testing.T, status string, start http.HandlerFunc) (*provider.Remote, <-chan string) {
	t.Helper()
	routes, deleted := http.NewServeMux(), make(chan string, 1)
	routes.HandleFunc("GET /wd/status", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"value":%s}`, status) })
	routes.HandleFunc("POST /wd/session", start)
	routes.HandleFunc("DELETE /wd/session/{id}", func(w http.ResponseWriter, r *http.Request) {
		deleted <- r.PathValue("id")
		fmt.Fprint(w, `{"value":null}`)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return &provider.Remote{URL: server.URL + "/wd"}, deleted
}

func refuse(code int, message string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(code)
		fmt.Fprintf(w, `{"value":{"error":"session not created","message":%q}}`, message)
	}
}

func grid(limit int, slots ...string) string {
	return fmt.Sprintf(`{"ready":true,"nodes":[{"availability":"UP","maxSessions":%d,"slots":[%s]}]}`, limit, strings.Join(slots, ","))
}

const (
	freeChrome   = `{"session":null,"stereotype":{"browserName":"chrome","se:downloadsEnabled":true}}`
	takenChrome  = `{"session":{},"stereotype":{"browserName":"chrome"}}`
	takenFirefox = `{"session":{},"stereotype":{"browserName":"firefox"}}`
)

var chrome = Capabilities{"browserName": "chrome"}

func TestAFailedStartSaysWhy(t *testing.T) {
	timedOut := refuse(500, "New session request timed out\nHost info: host: 'hub'")
	for name, c := range map[string]struct {
		status string
		start  http.HandlerFunc
		kind   error
		words  string
	}{
		"a full Grid":                  {grid(2, takenChrome), timedOut, provider.ErrBusy, "no free slot"},
		"a node that others fill":      {grid(1, freeChrome, takenFirefox), timedOut, provider.ErrBusy, "no free slot"},
		"a driver that has a session":  {`{"ready":false}`, timedOut, provider.ErrBusy, "no further session"},
		"a cloud at its limit":         {`{}`, refuse(429, ""), provider.ErrBusy, "429"},
		"a Grid without that browser":  {grid(1, takenFirefox), timedOut, fault.LaunchFailed, `"chrome"`},
		"a Grid with room":             {grid(1, freeChrome), timedOut, nil, `says "New session request timed out"`},
		"wrong credentials":            {`{"ready":false}`, refuse(401, ""), errDenied, "401"},
		"a server of some other kind":  {`{}`, http.NotFound, errNoServer, "404"},
		"a page in place of an answer": {`{}`, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }, errNoServer, ""},
	} {
		t.Run(name, func(t *testing.T) {
			remote, _ := serve(t, c.status, c.start)
			_, err := Open(t.Context(), remote, chrome)
			if c.kind != nil && !errors.Is(err, c.kind) || c.kind == nil && errors.Is(err, provider.ErrBusy) {
				t.Errorf("got %v, want %v", err, c.kind)
			}
			testwant.Text(t, fmt.Sprint(err), c.words)
		})
	}
}

func TestCredentialsAndCapabilitiesPassAndStayOutOfErrors(t *testing.T) {
	var sent string
	remote, _ := serve(t, grid(1, freeChrome), func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		user, password, _ := r.BasicAuth()
		sent = fmt.Sprint(user, " ", password, " ", r.URL.RawQuery, " ", r.Header.Get("X-Team"), " ", string(body))
		refuse(500, sent)(w, r)
	})
	remote.URL = strings.Replace(remote.URL, "//", "//hush1:hush%3A2@", 1) + "?key=hush3"
	remote.Headers = map[string]string{"X-Team": "hush4"}
	remote.Capabilities = Capabilities{"cloud": map[string]string{"key": "hush5"}, "options": Capabilities{"args": []string{"--b"}, "binary": "b"}}
	_, err := Open(t.Context(), remote, Capabilities{"browserName": "chrome", "options": Capabilities{"args": []string{"--a"}, "binary": "a", "kept": true}})
	testwant.Text(t, sent, `hush1 hush:2 key=hush3 hush4 `,
		`{"browserName":"chrome","cloud":{"key":"hush5"},"options":{"args":["--a","--b"],"binary":"b","kept":true},"se:downloadsEnabled":true}`)
	if text := fmt.Sprint(err); strings.Contains(text, "hush") || !strings.Contains(text, "chrome") {
		t.Errorf("the error is %s", text)
	}
}

func TestASessionThatComesTooLateIsDeleted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	remote, deleted := serve(t, `{}`, func(w http.ResponseWriter, _ *http.Request) {
		cancel()
		time.Sleep(50 * time.Millisecond)
		fmt.Fprint(w, created)
	})
	if _, err := Open(ctx, remote, chrome); !errors.Is(err, context.Canceled) || len(deleted) == 0 || <-deleted != "7" {
		t.Errorf("the start ended with %v, and before its session was deleted", err)
	}
}

func TestASessionThatTheServerDisownsIsLost(t *testing.T) {
	server := httptest.NewServer(refuse(500, "Unable to execute request for an existing session"))
	defer server.Close()
	s, _ := newServer(&provider.Remote{URL: server.URL})
	lost := make(chan struct{})
	(&Session{server: s, id: "7"}).Watch(lost, func() { close(lost) })
	select {
	case <-lost:
	case <-time.After(time.Minute):
		t.Error("it is still taken to be there")
	}
}

func TestASocketIsReachedFromHere(t *testing.T) {
	for _, c := range [][3]string{
		{"https://kim:key@grid.test/wd?a=1", "ws://172.17.0.2:4444/session/7/se/cdp", `["wss://grid.test/session/7/se/cdp?a=1",1]`},
		{"http://kim:key@box.test:4444", "ws://127.0.0.1:9222/session/7", `["ws://box.test:9222/session/7",0]`},
		{"http://[fd00::1]", "http://localhost:9222", `["http://[fd00::1]:9222",0]`},
		{"http://127.0.0.1:4444", "http://localhost:9222", `["http://localhost:9222",0]`},
		{"https://kim:key@cloud.test", "wss://sockets.test/7?b=2", `["wss://sockets.test/7?b=2",0]`},
	} {
		s, _ := newServer(&provider.Remote{URL: c[0]})
		way, err := s.reach(c[1])
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal([]any{way.URL, len(way.Headers)}); string(got) != c[2] {
			t.Errorf("from %s, %s is reached at, and with so many headers, %s", c[0], c[1], got)
		}
	}
}
