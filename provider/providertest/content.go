package providertest

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/browser/browser"
)

// exchange returns the content of the latest request whose URL ends so.
func (t *trial) exchange(suffix string) *browser.Exchange {
	t.Helper()
	requests, _, err := t.s.Network(t.ctx)
	t.ok(err)
	id := 0
	for _, r := range requests {
		if strings.HasSuffix(r.URL, suffix) {
			id = r.ID
		}
	}
	found, err := t.s.Exchange(t.ctx, id)
	t.ok(err)
	return found
}

var contentRules = []rule{
	{"a request's content is shown, bounded and without credentials", func(t *trial) {
		t.site.Handle("/order", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Set-Cookie", "id=private-cookie")
			w.Header().Set("X-Stock", "none")
			_, _ = fmt.Fprintf(w, `{"error":"épuisé","access_token":"private-new","saw":%q}`, r.Header.Get("Authorization"))
		})
		t.site.Handle("/moved", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/long", http.StatusSeeOther) })
		t.site.Handle("/long", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, strings.Repeat("x", 50_000)) })
		t.site.Handle("/binary", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte{0, 1, 255}) })
		t.newSession("team", &browser.SessionOptions{Headers: map[string]string{"X-Team": "private-team"}})
		t.open(fmt.Sprintf(`<script>document.cookie = 'old=private-cookie'; const get = (...args) => fetch(...args).then((r) => r.text());
			Promise.all([get('/order', {method: 'POST', headers: {Authorization: 'Bearer private-token'}, body: new URLSearchParams({pin: %q, password: 'private'})}),
			get('/moved', {method: 'POST', body: 'a=1'}), get('/binary', {method: 'POST', body: 'y'.repeat(99000)})]).then(() => say('all'))</script>`, secretValue))
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "said all"}))
		order := t.exchange("/order")
		t.equal(order.Sent.Body, "pin={{secret:pin}}&password=(hidden)")
		t.equal(order.Received.Body, `{"error":"épuisé","access_token":"(hidden)","saw":"Bearer (hidden)"}`)
		t.equal(order.Sent.Headers["authorization"]+order.Received.Headers["x-stock"], "(hidden)none")
		t.equal(strings.Contains(fmt.Sprint(order), "private"), false)
		moved := t.exchange("/moved")
		t.equal(moved.Sent.Body+moved.Received.Headers["location"]+moved.Received.Body+moved.Received.Missing, "a=1/long")
		long := t.exchange("/long").Received
		t.equal(len([]rune(long.Body)), 10_000)
		t.contains(long.Missing, "50000 bytes")
		binary := t.exchange("/binary")
		t.contains(binary.Sent.Missing+binary.Received.Missing, "99000 bytes", "3 bytes are not text")
		t.fails(browser.ErrInvalidArgument, "#99")(t.s.Exchange(t.ctx, 99))
	}},
}
