package providertest

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/browser/browser"
)

var connectionRules = []rule{
	{"blocked kinds of resource are not asked for, in any frame, and cause no note", func(t *trial) {
		var mu sync.Mutex
		var asked []string
		t.site.Handle("/asset", func(_ http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			asked = append(asked, r.URL.RawQuery)
		})
		t.site.Add("/framed", `<img src=/asset?image>`)
		page := `<link rel=stylesheet href=/asset?stylesheet><style>@font-face { font-family: f; src: url(/asset?font) } body { font-family: f; background: url(/asset?image) }</style>
			Lots<img src=/asset?image><audio src=/asset?media preload=auto></audio><iframe src="{{other}}/framed"></iframe><script src=/asset?script></script><script>fetch('/asset?fetch')</script>`
		for want, opts := range map[string]*browser.SessionOptions{
			"fetch script stylesheet": {Block: []string{"image", "font", "media"}},
			"fetch":                   {Block: []string{"image", "font", "media", "script", "stylesheet"}, Stub: func(*http.Request) *http.Response { return nil }},
		} {
			t.newSession(want, opts)
			t.open(page)
			t.quiet()
			mu.Lock()
			got := slices.Sorted(slices.Values(asked))
			asked = nil
			mu.Unlock()
			t.equal(strings.Join(got, " "), want)
		}
	}},
	{"cookies are set, replaced, removed and cleared in mid-session, and in that session only", func(t *trial) {
		url := t.site.Handle("/cookies", func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, "sent "+strings.Join(slices.Sorted(strings.SplitSeq(r.Header.Get("Cookie"), "; ")), " ")+".")
		})
		sends := func(s *browser.Session, want string) {
			t.Helper()
			t.see(s.Navigate(t.ctx, url))
			t.shows("sent " + want + ".")
		}
		cookie := func(name, value string, expires float64) browser.Cookie {
			return browser.Cookie{Name: name, Value: value, Domain: "127.0.0.1", HTTPOnly: true, Expires: expires}
		}
		other := t.s
		t.ok(other.SetCookies(t.ctx, cookie("other", "0", 0)))
		t.newSession("changing", nil)
		t.ok(t.s.SetCookies(t.ctx, cookie("a", "1", 0), cookie("b", "2", 0), cookie("c", "3", 0)))
		t.ok(t.s.SetCookies(t.ctx, cookie("a", "4", 0), cookie("b", "", 1)))
		sends(t.s, "a=4 c=3")
		t.open(`<script>document.cookie = 'part=1; Secure; SameSite=None; Partitioned'</script>`)
		t.ok(t.s.ClearCookies(t.ctx))
		sends(t.s, "")
		sends(other, "other=0")
		t.fails(browser.ErrInvalidArgument, `"__Host-a"`)(nil, t.s.SetCookies(t.ctx, cookie("__Host-a", "1", 0)))
		for cause, flawed := range map[string]browser.Cookie{
			"needs a domain": {}, "no scheme": {Domain: t.site.URL}, "port": {Domain: "localhost:80"},
			"start with /": {Domain: "localhost", Path: "shop"}, "must be secure": {Domain: "localhost", SameSite: "None"},
		} {
			t.fails(browser.ErrInvalidArgument, cause)(nil, t.s.SetCookies(t.ctx, flawed))
		}
	}},
	{"a page that did not load is neither read nor printed as an empty one", func(t *trial) {
		t.onlyForAble()
		t.see(t.s.SetOffline(t.ctx, true))
		t.fails(browser.ErrNavigationFailed, "SetOffline")(t.s.Navigate(t.ctx, t.site.URL+"/status/200"))
		_, markup := t.s.HTML(t.ctx, "")
		_, printed := t.s.PDF(t.ctx)
		for _, err := range []error{markup, printed, t.s.EvaluateInto(t.ctx, new(int), "", "document.links.length")} {
			t.fails(browser.ErrNavigationFailed, "/status/200")(nil, err)
		}
	}},
	{"a session that is offline reaches nothing, by a tab or a service worker, until it is online", func(t *trial) {
		t.site.Add("/worker.js", `onactivate = () => clients.claim(); onfetch = (e) => { if (e.request.url.endsWith('?relayed')) e.respondWith(fetch(e.request)) }`)
		const reach = `Promise.all(['?direct', '?relayed'].map((way) => fetch('/status/200' + way, {cache: 'no-store'}).then(() => 'up', () => 'down'))).then(String)`
		other := t.s
		t.newSession("offline", nil)
		t.open(`<script>onoffline = ononline = () => say(navigator.onLine); navigator.serviceWorker.register('/worker.js'); navigator.serviceWorker.oncontrollerchange = () => say('claimed')</script>`)
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "said claimed"}))
		t.see(t.s.SetOffline(t.ctx, true))
		t.said("false")
		t.equal(t.eval(reach), `"down,down"`)
		t.fails(browser.ErrNavigationFailed, "ERR_INTERNET_DISCONNECTED")(t.s.OpenTab(t.ctx, t.site.Other+"/status/200"))
		t.see(other.Navigate(t.ctx, t.site.URL+"/status/200"))
		t.see(t.s.SetOffline(t.ctx, false))
		t.said("true")
		t.equal(t.eval(reach), `"up,up"`)
	}},
}
