package providertest

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

const whoAmI = `<script>onload = () => say(document.cookie + '/' + localStorage.user)</script>`

var sessionRules = []rule{
	{"a session keeps its state and shares none", func(t *trial) {
		t.open(`<script>document.cookie = 'id=7'; localStorage.user = 'kim'</script>`)
		t.open(whoAmI)
		t.said("id=7/kim")
		t.newSession("other", nil)
		t.open(whoAmI)
		t.said("/undefined")
	}},
	{"a session keeps the focus while another opens and acts, and while its own state is saved", func(t *trial) {
		t.onlyForAble()
		t.gaps.meet(provider.SeparateFocus) // then each has a browser
		const page = `<input aria-label=City onblur="say('left')"><script>localStorage.user = 'kim'</script>`
		t.open(page)
		t.fill("City", "Be")
		first := t.s
		t.newSession("other", nil)
		t.open(page)
		t.click("City")
		_, err := first.State(t.ctx)
		t.ok(err)
		t.see(first.Press(t.ctx, "", "r"))
		t.shows(`"Ber"`)
		t.hides("said")
	}},
	{"login state is saved and restored", func(t *trial) {
		t.open(`<script>document.cookie = 'id=7; max-age=999'; localStorage.user = 'kim'</script>`)
		t.see(t.s.Navigate(t.ctx, t.site.Other+"/slow"))
		state, err := t.s.State(t.ctx)
		t.ok(err)
		t.equal(fmt.Sprint(state.Origins), "[{"+t.site.URL+" [{user kim}] []}]")
		t.newSession("restored", &browser.SessionOptions{State: state})
		again, err := t.s.State(t.ctx)
		t.ok(err)
		t.equal(fmt.Sprint(again), fmt.Sprint(state))
		t.open(whoAmI)
		t.said("id=7/kim")
		t.hides("tab")
	}},
	{"pages see the same defaults", func(t *trial) {
		t.open(``)
		t.equal(t.eval(`[innerWidth, innerHeight, screen.width, devicePixelRatio, matchMedia('(hover:hover)').matches, document.hasFocus()].join()`), `"1280,800,1280,1,true,true"`)
	}},
	{"emulation holds in frames and popups", func(t *trial) {
		t.newSession("phone", &browser.SessionOptions{Device: "phone", Locale: "de-DE", TimeZone: "Asia/Tokyo", Dark: true, ReducedMotion: true})
		const facts = `<meta name=viewport content="width=device-width"><script>document.write([navigator.language, (1.5).toLocaleString(), new Date(0).getHours(),
			/Android/.test(navigator.userAgent), matchMedia('(prefers-color-scheme:dark)').matches, matchMedia('(prefers-reduced-motion)').matches].join(' '))</script>`
		t.site.Add("/facts", facts)
		t.open(facts + `<p><a href=/facts target=_blank>New</a></p><iframe src="{{other}}/facts"></iframe>`)
		t.equal(strings.Count(t.view.String(), `"de-DE 1,5 9 true true true"`), 2)
		t.equal(t.eval(`[innerWidth, devicePixelRatio, navigator.maxTouchPoints].join()`), `"390,3,1"`)
		t.equal(t.screenshot(nil).Bounds().Dx(), 1170)
		t.click("New")
		t.shows("/facts", `"de-DE 1,5 9 true true true"`)
	}},
	{"headers are sent, and a password only to its origin", func(t *trial) {
		private := t.site.Handle("/private", func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password != "open" {
				w.Header().Set("WWW-Authenticate", `Basic realm="x"`)
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			_, _ = io.WriteString(w, "Team "+r.Header.Get("X-Team"))
		})
		t.newSession("known", &browser.SessionOptions{
			Headers: map[string]string{"X-Team": "blue"}, BasicAuth: &browser.BasicAuth{Origin: t.site.URL, Username: "kim", Password: "open"},
		})
		t.see(t.s.Navigate(t.ctx, private))
		t.shows("Team blue")
		t.see(t.s.Navigate(t.ctx, t.site.Other+"/private"))
		t.shows("HTTP status 401")
	}},
	{"a stub answers in place of the network", func(t *trial) {
		t.newSession("stubbed", &browser.SessionOptions{Stub: func(r *http.Request) *http.Response {
			if r.URL.Path != "/api" {
				return nil
			}
			return &http.Response{StatusCode: http.StatusCreated, Body: r.Body}
		}})
		t.open(`<script>fetch('/api', {method: 'POST', body: 'echo'}).then(async (r) => say(r.status + await r.text()))</script>`)
		t.said("201echo")
		t.equal(strings.Contains(fmt.Sprint(t.site.Requests("127.0.0.1")), "/api"), false)
	}},
}

var clipboardRules = []rule{
	{"a Copy button copies, even late, and for its own session only", func(t *trial) {
		t.onlyForDeclarers()
		const page = `<input aria-label=To><button onclick="navigator.clipboard.writeText('K-204').then(() => say('copied'))">Copy</button>
			<button onclick="fetch('/later', {keepalive: true}).then(() => navigator.clipboard.writeText('late')).then(() => say('late'))">Later</button>`
		later := make(chan struct{})
		t.site.Handle("/later", func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-later:
			case <-r.Context().Done():
			}
		})
		t.open(page)
		first, button := t.s, t.ref("Later")
		t.newSession("other", nil)
		t.open(page)
		t.click("Copy")
		t.see(t.s.Press(t.ctx, t.ref("To"), "ControlOrMeta+v"))
		t.shows("said copied", `value="K-204"`)
		t.fails(browser.ErrEvaluateFailed, "NotAllowed")(t.s.Evaluate(t.ctx, `navigator.clipboard.readText()`))
		_, err := first.Click(t.ctx, button)
		t.ok(err)
		close(later)
		_, err = first.Wait(t.ctx, browser.WaitOptions{Text: "said late"})
		t.ok(err)
		t.fails(browser.ErrNotActionable, "another session")(t.s.Press(t.ctx, "", "Control+v"))
	}},
	waitsFor("the clipboard", `for (let i = 0; i < 9; i++) await navigator.clipboard.writeText('x').catch(() => {}); done()`),
	{"a session pastes its own copy and no other's", func(t *trial) {
		const page = `<input aria-label=From value=private><input aria-label=To><button onclick="navigator.clipboard.writeText('key').catch(() => {})">Copy</button>`
		t.open(page)
		t.see(t.s.Press(t.ctx, t.ref("From"), "ControlOrMeta+a"))
		t.see(t.s.Press(t.ctx, "", "ControlOrMeta+c"))
		t.see(t.s.Press(t.ctx, t.ref("To"), "ControlOrMeta+v"))
		t.shows(`"To" [value="private"`)
		first := t.s
		t.newSession("other", nil)
		t.open(page)
		for _, chord := range []string{"Control+v", "Control+Shift+v", "Shift+Insert"} {
			t.fails(browser.ErrNotActionable, "another session")(t.s.Press(t.ctx, t.ref("To"), chord))
		}
		t.click("To", browser.MiddleButton())
		t.shows(`"To" [ref=`)
		t.click("Copy")
		t.fails(browser.ErrNotActionable, "another session")(first.Press(t.ctx, "", "Control+v"))
	}},
}
