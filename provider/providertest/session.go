package providertest

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/browser/browser"
)

const secretValue = `s3cr&t "Väl"/42`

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
	{"login state is saved and restored", func(t *trial) {
		t.open(`<script>document.cookie = 'id=7; max-age=999'; localStorage.user = 'kim'</script>`)
		t.see(t.s.Navigate(t.ctx, t.site.Other+"/slow"))
		state, err := t.s.State(t.ctx)
		t.ok(err)
		t.equal(fmt.Sprint(state.Origins), "[{"+t.site.URL+" [{user kim}]}]")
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
	{"a secret goes to its domain and into no text", func(t *trial) {
		t.site.Add("/f", `<input aria-label=Foreign>`)
		t.open(`<input aria-label=Own oninput="const v = this.value; say(v.length + v); document.title = v.toUpperCase(); console.error(v);
			history.pushState(0, '', '?' + new URLSearchParams({v})); fetch('/slow?v=' + encodeURIComponent(v))"><iframe src="{{other}}/f"></iframe>`)
		t.fails(browser.ErrSecretNotAllowed)(t.s.Fill(t.ctx, t.ref("Foreign"), "{{secret:pin}}"))
		t.fails(browser.ErrInvalidArgument, "pin")(t.s.Fill(t.ctx, t.ref("Own"), "{{secret:other}}"))
		t.fill("Own", "{{secret:pin}}")
		t.said("15{{secret:pin}}")
		markdown, _ := t.s.Read(t.ctx, "")
		tabs, _ := t.s.Tabs(t.ctx)
		messages, _, _ := t.s.Console(t.ctx)
		requests, _, _ := t.s.Network(t.ctx)
		_, thrown := t.s.Evaluate(t.ctx, `throw document.querySelector('input').value`)
		for _, result := range []any{t.view, markdown, tabs, messages, requests, thrown, t.eval(`[document.querySelector('input').value]`)} {
			text := fmt.Sprint(result)
			t.contains(text, "{{secret:pin}}")
			t.equal(strings.Contains(strings.ToLower(text), "s3cr"), false)
		}
	}},
}

var fileRules = []rule{
	{"uploads reach inputs and choosers, from their folder only", func(t *trial) {
		file := filepath.Join(t.config.UploadDirs[0], "note.txt")
		t.ok(os.WriteFile(file, []byte("tea"), 0o600))
		t.open(`<script>const took = async ({target: {files: [f]}}) => say(f.name + ' ' + f.type + ' ' + await f.text())</script>
			<label>Photo <input type=file hidden onchange="took(event)"></label><button>Plain</button>
			<button onclick="say('asked'); setTimeout(() => Object.assign(document.createElement('input'), {type: 'file', onchange: took}).click())">Attach</button>`)
		for _, name := range []string{"Photo", "Attach"} {
			t.see(t.s.Upload(t.ctx, t.ref(name), file))
			t.said("note.txt text/plain tea")
		}
		t.click("Attach")
		t.shows("use upload")
		t.fails(browser.ErrNotActionable, "did not ask")(t.s.Upload(t.ctx, t.ref("Plain"), file))
		t.fails(browser.ErrInvalidArgument, "one file")(t.s.Upload(t.ctx, t.ref("Photo"), file, file))
		t.fails(browser.ErrFileNotAllowed)(t.s.Upload(t.ctx, t.ref("Photo"), filepath.Join(t.config.UploadDirs[0], "..", "other")))
	}},
	{"downloads land in their folder and are noted", func(t *trial) {
		url := t.site.Handle("/file", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="bill.txt"`)
			_, _ = io.WriteString(w, "paid")
		})
		t.open(`<a href=/file>Same</a> <a href=/file target=_blank>New</a> <a href="data:,paid" download="../../up.txt">Up</a>
			<a href="/slow?ms=300&body=paid" download=late.html>Slow</a>`)
		saved := func(name string) {
			t.Helper()
			t.shows(`Note: downloaded "`, name)
			matches, _ := filepath.Glob(filepath.Join(t.config.DownloadDir, "*"+name))
			t.equal(len(matches), 1)
			content, err := os.ReadFile(matches[0])
			t.ok(err)
			t.equal(string(content), "paid")
		}
		t.click("Same")
		saved("bill.txt")
		t.click("New")
		saved("bill-2.txt")
		t.click("Up")
		saved("up.txt")
		t.click("Slow")
		saved("late.html")
		t.see(t.s.Navigate(t.ctx, url))
		saved("bill-3.txt")
	}},
}
