package providertest

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

var certificateRules = []rule{
	{"a bad certificate is accepted only by the session that asks", func(t *trial) {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, `<h1>Staging</h1><a href=/popup target=_blank>Popup</a>`)
		}))
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		server.StartTLS()
		defer server.Close()
		strict := t.s
		t.newSession("insecure", &browser.SessionOptions{IgnoreHTTPSErrors: true})
		t.open(`<iframe src="` + server.URL + `"></iframe>`)
		t.shows("Staging")
		t.see(t.s.Navigate(t.ctx, server.URL))
		t.click("Popup")
		t.shows("/popup\n", "Staging")
		t.fails(browser.ErrNavigationFailed, "ERR_CERT_AUTHORITY_INVALID", "--ignore-https-errors")(strict.Navigate(t.ctx, server.URL))
	}},
}

var clientHintRules = []rule{
	{"client hints agree with the user agent", func(t *trial) {
		url := t.site.Handle("/hints", func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, r.Header.Get("Sec-CH-UA-Mobile")+strings.Trim(r.Header.Get("Sec-CH-UA-Platform"), `"`))
		})
		if t.lacks(provider.ClientHints) {
			t.newSession("phone", &browser.SessionOptions{Device: "phone"})
			t.see(t.s.Navigate(t.ctx, url))
			t.shows(string(provider.ClientHints))
			t.hides("?1")
			return
		}
		for want, opts := range map[string]*browser.SessionOptions{
			"?1Android 10 arm":    {Device: "phone"},
			"?0macOS 10_15_7 x86": {UserAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"},
		} {
			t.newSession(want, opts)
			t.see(t.s.Navigate(t.ctx, url))
			t.equal(t.eval(`navigator.userAgentData.getHighEntropyValues(['platformVersion', 'architecture'])
				.then((v) => [document.body.innerText, v.platformVersion, v.architecture].join(' '))`), `"`+want+`"`)
		}
	}},
}

var cookieRules = []rule{
	{"a partitioned cookie returns to its own partition", func(t *trial) {
		const page = `<script>document.write(location.hostname + ' has ' + document.cookie)</script>`
		t.site.Add("/set", `<script>document.cookie = 'framed=2; Secure; SameSite=None; Partitioned'</script>`)
		t.site.Add("/get", page)
		t.onlyForAble()
		t.site.Add("/plain", `<script>document.cookie = 'framed=3'</script>`)
		t.see(t.s.Navigate(t.ctx, t.site.Other+"/plain"))
		t.open(`<script>document.cookie = 'own=1; Secure; SameSite=None; Partitioned'</script><iframe src="{{other}}/set"></iframe>`)
		state, err := t.s.State(t.ctx)
		t.ok(err)
		path := filepath.Join(t.TempDir(), "state.json")
		t.ok(state.WriteFile(path))
		stored, err := os.ReadFile(path)
		t.ok(err)
		t.contains(string(stored), `"_crHasCrossSiteAncestor": false`)
		state, err = browser.ReadState(path)
		t.ok(err)
		t.newSession("restored", &browser.SessionOptions{State: state})
		t.open(page + `<iframe src="{{other}}/get"></iframe>`)
		t.shows("127.0.0.1 has own=1", `"localhost has framed=2"`)
		t.see(t.s.Navigate(t.ctx, t.site.Other+"/get"))
		t.shows(`"localhost has framed=3"`)
		t.hides("tab")
	}},
	{"a cookie of a site that is framed within itself is kept apart from its own", func(t *trial) {
		lacks := t.lacks(provider.NestedCookies)
		t.site.Add("/inner", `<script>document.write('inner has ' + document.cookie); document.cookie = 'id=guest; Secure; SameSite=None; Partitioned'</script>`)
		t.site.Add("/between", `<iframe src="`+t.site.URL+`/inner"></iframe>`)
		const page = `<script>document.write('top has ' + document.cookie); document.cookie = 'id=owner; SameSite=Lax'</script><iframe src="{{other}}/between"></iframe>`
		t.open(page)
		state, err := t.s.State(t.ctx)
		t.ok(err)
		t.equal(len(state.Cookies), 2)
		t.newSession("restored", &browser.SessionOptions{State: state})
		again, err := t.s.State(t.ctx)
		t.ok(err)
		t.equal(len(again.Cookies), 2)
		t.open(page)
		t.shows(`"top has id=owner"`, map[bool]string{false: `"inner has id=guest"`, true: `Note: the cookie "id" of the login state was not restored`}[lacks])
	}},
	{"a cookie that the browser drops is noted", func(t *trial) {
		t.onlyForDeclarers()
		t.newSession("lax", &browser.SessionOptions{State: &browser.State{Cookies: []browser.Cookie{
			{Name: "loose", Value: "1", Domain: "127.0.0.1", SameSite: "None"}, {Name: "good", Value: "2", Domain: "127.0.0.1"},
		}}})
		t.open(`<script>onload = () => say(document.cookie)</script>`)
		t.said("good=2")
		t.shows(`Note: the cookie "loose"`)
	}},
	{"a cookie that the browser refuses is named without its value", func(t *trial) {
		t.onlyForDeclarers()
		for name, bad := range map[string]browser.Cookie{
			"__Host-basket": {Value: "private"},
			"semicolon":     {Value: "private;"},
			"huge":          {Value: strings.Repeat("private", 1000)},
			"partitioned":   {Value: "private", PartitionKey: "http://127.0.0.1"},
		} {
			bad.Name, bad.Domain = name, "127.0.0.1"
			good := browser.Cookie{Name: "good", Value: "private", Domain: "127.0.0.1"}
			s, err := t.browser.Session(t.ctx, t.Name()+name, &browser.SessionOptions{State: &browser.State{Cookies: []browser.Cookie{good, bad, good}}})
			t.fails(browser.ErrInvalidArgument, `"`+name+`"`)(s, err)
			t.equal(strings.Contains(err.Error(), "private"), false)
		}
	}},
}
