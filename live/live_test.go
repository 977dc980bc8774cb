package live_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/live"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/provider/fake"
)

func TestWhoIsAnswered(t *testing.T) {
	view := must(live.New("https://Agents.test:443/live/", &live.Options{FrameAncestors: []string{"https://app.test/"}}))(t)
	defer view.Close()
	for name, c := range map[string]struct {
		method, host, origin, upgrade string
		want                          int
	}{
		"the page":                    {"GET", "agents.test", "", "", http.StatusOK},
		"another host":                {"GET", "rebound.test", "", "", http.StatusMisdirectedRequest},
		"another port":                {"GET", "agents.test:8443", "", "", http.StatusMisdirectedRequest},
		"another site's script":       {"GET", "agents.test", "https://evil.test", "", http.StatusForbidden},
		"another site's socket":       {"GET", "agents.test", "https://app.test", "websocket", http.StatusForbidden},
		"a socket from plain HTTP":    {"GET", "agents.test", "http://agents.test", "websocket", http.StatusForbidden},
		"a socket from nowhere":       {"GET", "agents.test", "", "websocket", http.StatusForbidden},
		"a socket under another host": {"GET", "rebound.test", "https://agents.test", "websocket", http.StatusMisdirectedRequest},
		"a form":                      {"POST", "agents.test", "", "", http.StatusMethodNotAllowed},
	} {
		r, w := httptest.NewRequestWithContext(t.Context(), c.method, "/live/", nil), httptest.NewRecorder()
		r.Host, r.Header = c.host, http.Header{"Origin": {c.origin}, "Upgrade": {c.upgrade}}
		if view.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%s: got %d, want %d", name, w.Code, c.want)
		} else if w.Code == http.StatusOK {
			wantText(t, w.Header().Get("Content-Security-Policy")+";"+w.Header().Get("Referrer-Policy"), "default-src 'none'", "frame-ancestors https://app.test;no-referrer")
		}
	}
}

func TestBadAddressesAreRefused(t *testing.T) {
	for _, url := range []string{"", "/live/", "ws://a.test/", "https://a.test/#here", "https://me:pw@a.test/"} {
		wantError(t, errOf(live.New(url, nil)), browser.ErrInvalidArgument, "URL")
	}
	for _, ancestor := range []string{"*", "https://a.test/dashboard"} {
		wantError(t, errOf(live.New("https://a.test/", &live.Options{FrameAncestors: []string{ancestor}})), browser.ErrInvalidArgument, "FrameAncestors")
	}
}

// A socket stands in for the page.
type socket struct {
	*testing.T
	conn *websocket.Conn
}

func dial(t *testing.T, link string) socket {
	t.Helper()
	address, token, _ := strings.Cut(link, "#")
	conn, _, err := websocket.Dial(t.Context(), address, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {strings.TrimSuffix(address, "/")}}}) //nolint:bodyclose // Dial owns it
	s := socket{t, must(conn, err)(t)}
	t.Cleanup(func() { _ = conn.CloseNow() })
	s.send(token)
	return s
}

func (s socket) send(message string) {
	_ = s.conn.Write(s.Context(), websocket.MessageText, []byte(message)) // a read tells what has come of it
}

// await reads up to a report with a text, or else returns the status of the socket's end.
func (s socket) await(text string) websocket.StatusCode {
	ctx, cancel := context.WithTimeout(s.Context(), 20*time.Second)
	defer cancel()
	for {
		if _, report, err := s.conn.Read(ctx); err != nil {
			return websocket.CloseStatus(err)
		} else if strings.Contains(string(report), text) {
			return 0
		}
	}
}

func (s socket) hears(text string) {
	s.Helper()
	if status := s.await(text); status != 0 {
		s.Fatalf("the socket ended with %d before %s", status, text)
	}
}

func (s socket) endsWith(want websocket.StatusCode) {
	s.Helper()
	if status := s.await("\x00"); status != want {
		s.Fatalf("the socket ended with %d, want %d", status, want)
	}
}

func TestALinkOpensOneSessionWhileThatLasts(t *testing.T) {
	ctx, view, b := t.Context(), listen(t), testbrowser.Open(t, &fake.Provider{}, browser.Config{})
	links := map[string]string{}
	for _, owner := range []string{"first", "second"} {
		s := must(b.Session(ctx, owner, nil))(t)
		must(s.Navigate(ctx, "https://a.test/"+owner))(t)
		if links[owner] = view.Link(s); links[owner] == view.Link(s) {
			t.Error("two links have the same token")
		}
	}
	first := dial(t, links["first"])
	first.hears("a.test/first")
	dial(t, strings.ToLower(links["first"])).endsWith(4001)
	must(0, b.Release(ctx, "first"))(t)
	first.endsWith(4000)
	must(b.Session(ctx, "first", nil))(t)
	until(t, func() bool { return dial(t, links["first"]).await("\x00") == 4001 })

	second := dial(t, links["second"])
	second.hears("a.test/second")
	go view.Close() // the cleanup checks its error
	second.endsWith(4000)
}

func TestViewersAreLimited(t *testing.T) {
	view, s := listen(t), sessionOf(t, testbrowser.Open(t, &fake.Provider{}, browser.Config{}), nil)
	for message, status := range map[string]websocket.StatusCode{
		`{"kind": "takeOver"}`: websocket.StatusPolicyViolation, `{"kind": "text", "text": "a"}`: websocket.StatusPolicyViolation,
		"no JSON": websocket.StatusPolicyViolation, strings.Repeat(" ", 257<<10): websocket.StatusMessageTooBig,
	} {
		watcher := dial(t, view.WatchLink(s))
		watcher.send(message)
		watcher.endsWith(status)
	}
	must(s.Snapshot(t.Context(), nil))(t) // it is still the agent's

	var last socket
	for range session.ViewerLimit {
		until(t, func() bool { last = dial(t, view.Link(s)); return last.await("holder") == 0 })
	}
	dial(t, view.Link(s)).endsWith(4002)
	_ = last.conn.CloseNow()
	until(t, func() bool { return dial(t, view.Link(s)).await("holder") == 0 })
}

func TestTakingOverLetsTheActionEnd(t *testing.T) {
	back := &fake.Provider{}
	ctx, s := t.Context(), sessionOf(t, testbrowser.Open(t, back, browser.Config{}), nil)
	must(s.Navigate(ctx, "https://a.test/"))(t)
	began, ended, outcome := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		outcome <- s.Raw(ctx, func(context.Context, provider.Page) error { close(began); <-ended; return nil })
	}()
	<-began
	viewer := dial(t, listen(t).Link(s))
	viewer.hears("a.test") // watching does not wait for the call
	viewer.send(`{"kind": "takeOver"}`)
	viewer.hears(`"holder":"claimed"`)
	wantError(t, errOf(s.Reload(ctx)), browser.ErrHandedOff)
	close(ended)
	must(0, <-outcome)(t)
	viewer.hears(`"holder":"person"`)
	wantError(t, errOf(s.WaitForHandBack(ctx, time.Millisecond)), browser.ErrActionTimeout, "still has")
	viewer.send(`{"kind": "handBack"}`)
	wantText(t, must(s.WaitForHandBack(ctx, 0))(t).String(), "a person had the session")
	wantText(t, must(s.WaitForHandBack(ctx, 0))(t).String(), "nothing to wait for")
	viewer.send(`{"kind": "text", "text": "a"}`)
	viewer.hears("take it over first")
}

func TestASessionThatWaitsForAPersonIsNotIdle(t *testing.T) {
	const idle = 50 * time.Millisecond
	back := &fake.Provider{}
	ctx, s := t.Context(), sessionOf(t, testbrowser.Open(t, back, browser.Config{IdleTimeout: idle}), nil)
	isOpen := func() bool { _, open := back.Open(); return open == 1 }
	wantError(t, s.HandOff(ctx, " "), browser.ErrInvalidArgument, "reason")
	must(0, s.HandOff(ctx, "Solve it"))(t)
	view := listen(t)
	dial(t, view.WatchLink(s)).hears("Solve it")
	wantError(t, errOf(s.WaitForHandBack(ctx, 4*idle)), browser.ErrActionTimeout, "nobody has come")
	dial(t, view.Link(s)).hears("Solve it")
	wantError(t, errOf(s.WaitForHandBack(ctx, 1)), browser.ErrActionTimeout, "somebody has the live view open")
	if !isOpen() {
		t.Fatal("the session was closed")
	}
	must(s.TakeBack(ctx))(t)
	until(t, func() bool { return !isOpen() })
}
