package providertest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/browser/browser"
)

var scrapingRules = []rule{
	{"an action without a view still waits, and tells its status and notes", func(t *trial) {
		t.newSession("blind", &browser.SessionOptions{NoViews: true})
		t.open(`<button onclick="setTimeout(() => { say('late'); alert('Sold') }, 200)">Bid</button>`)
		t.see(t.s.Click(t.ctx, `button "Bid"`))
		t.equal(fmt.Sprint(t.view.Title, t.view.Status, t.view.Lines, t.view.Dialogs), "Case200 [] [{alert Sold}]")
		t.look()
		t.said("late")
		t.see(t.s.Navigate(t.ctx, t.site.URL+"/status/404"))
		t.shows("Note: HTTP status 404")
	}},
	{"a function gets its arguments as data, and its value goes into a Go type", func(t *trial) {
		t.onlyForAble()
		t.open(`<iframe srcdoc="<button value=7>Lot</button>"></iframe>`)
		const hostile = "'); say('ran') //\"`${1}\\ </script>\u2028"
		var got struct {
			Texts []string
			Sum   int
		}
		t.ok(t.s.EvaluateInto(t.ctx, &got, "", `async (text, o) => ({texts: [text, ...Object.keys(o)]});`, hostile, map[string]int{"__proto__": 1}))
		t.ok(t.s.EvaluateInto(t.ctx, &got, `button "Lot"`, `function (el, more) { return {sum: +el.value + more} } // adds`, 2))
		t.equal(fmt.Sprint(got), "{["+hostile+" __proto__] 9}")
		t.fails(browser.ErrEvaluateFailed, "Sum")(nil, t.s.EvaluateInto(t.ctx, &got, "", `({Sum: 'x'})`))
		t.fails(browser.ErrInvalidArgument, "arguments")(nil, t.s.EvaluateInto(t.ctx, nil, "", `(c) => c`, make(chan int)))
	}},
	{"a value is refused if JSON would lose a part of it", func(t *trial) {
		t.onlyForAble()
		t.open(`<button>Lot</button><script>Array.prototype.toJSON = () => "own"</script>`)
		var got []any
		t.ok(t.s.EvaluateInto(t.ctx, &got, "button", `(el) => [new Date(0), undefined, {name: el.localName, none: undefined, method() {}}]`))
		t.equal(fmt.Sprint(got), "[1970-01-01T00:00:00.000Z <nil> map[name:button]]")
		for code, cause := range map[string]string{
			`[{price: 1}, {price: +'n/a'}]`:               `at \"price\" is NaN`,
			`[document.body]`:                             "of type HTMLBodyElement",
			`async () => new Set([1])`:                    "value is of type Set",
			`() => { const a = []; a.push(a); return a }`: "TypeError",
			`() => { [1] }`:                               "null or undefined",
		} {
			t.fails(browser.ErrEvaluateFailed, cause)(nil, t.s.EvaluateInto(t.ctx, &got, "", code))
		}
	}},
	{"a page's markup and its matches' attributes are whole, and without secrets", func(t *trial) {
		t.open(`<ul id=l></ul><input aria-label=Pin oninput="setAttribute('value', value)"><script>for (let n = 1; n <= 250; n++) l.innerHTML += '<li data-n=' + n + (n < 250 ? ' hidden>' : '>') + 'x'</script>`)
		t.fill("Pin", "{{secret:pin}}")
		matches, count, err := t.s.Query(t.ctx, browser.Query{CSS: "li"})
		t.ok(err)
		t.equal(fmt.Sprint(count, len(matches), matches[0].Attributes), "250 250 map[data-n:1 hidden:]")
		one, err := t.s.HTML(t.ctx, matches[249].Ref)
		t.ok(err)
		t.equal(one, `<li data-n="250">x</li>`)
		whole, err := t.s.HTML(t.ctx, "")
		t.ok(err)
		t.contains(whole, "<!DOCTYPE html><html>", one, `value="{{secret:pin}}"`)
	}},
	{"the responses of the latest action come whole, and their texts as UTF-8", func(t *trial) {
		t.onlyForAble()
		bodies := map[string]string{"application/json": `"` + strings.Repeat("é", 20_000) + `"`, "image/png": "\x00\x01\xff", "text/csv": "thé à 5 €", "text/plain; charset=shift_jis": "\x92\x83"}
		serve := func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(50 * time.Millisecond)
			w.Header().Set("Content-Type", r.FormValue("type"))
			w.Header().Set("Content-Encoding", "gzip")
			packed := gzip.NewWriter(w)
			_, _ = io.WriteString(packed, bodies[r.FormValue("type")])
			_ = packed.Close()
		}
		t.site.Handle("/api/lots", serve)
		t.site.Handle("/api/blob", serve)
		t.newSession("brief", &browser.SessionOptions{NavigationTimeout: 2 * time.Second})
		t.open(`<input aria-label=Type oninput="fetch('/redirect?to=' + encodeURIComponent('/api/lots?type=' + encodeURIComponent(value))).then((r) => r.arrayBuffer())">
			<button onclick="fetch('/api/lots?type=text/csv'); fetch('/status/404'); fetch('/api/blob?type=text/csv').then((r) => r.blob())">Unread</button>`)
		for kind, body := range bodies {
			body = strings.Replace(body, "\x92\x83", "茶", 1)
			t.fill("Type", kind)
			responses, err := t.s.Responses(t.ctx, "GET /api/{name}")
			t.ok(err)
			t.equal(fmt.Sprintf("%d %d %s %q", len(responses), responses[0].Status, responses[0].Headers["content-type"], responses[0].Body), fmt.Sprintf("1 200 %s %q", kind, body))
		}
		t.click("Unread")
		for _, pattern := range []string{"/api/lots", "/status/404"} {
			_, err := t.s.Responses(t.ctx, pattern)
			t.ok(err)
		}
		if responses, err := t.s.Responses(t.ctx, "/api/blob"); err != nil {
			t.fails(browser.ErrBrowserFailed, "blob")(nil, err)
		} else {
			t.equal(string(responses[0].Body), bodies["text/csv"])
		}
		t.fails(browser.ErrActionTimeout, "/api/lots?type")(t.s.Responses(t.ctx, "POST /api/"))
		t.fails(browser.ErrInvalidArgument, "ServeMux")(t.s.Responses(t.ctx, "**/api"))
	}},
	{"given HTML is shown on no site, and can be used", func(t *trial) {
		t.onlyForAble()
		t.site.Add("/logo.js", `document.title = 'loaded'`)
		t.open(`<script>localStorage.left = window.left = 1</script>`)
		for range 2 {
			t.see(t.s.Show(t.ctx, "\ufeff<!doctype html><script src="+t.site.URL+`/logo.js></script><script>const own = [self.origin, typeof left, document.compatMode]</script>
				<button onclick="setTimeout(() => this.after(own.join(' ')), 200)">Thé</button>`))
			t.shows("Title: loaded")
			t.quiet()
			t.click("Thé")
			t.shows("null undefined CSS1Compat")
		}
		t.see(t.s.Show(t.ctx, `<script>document.write(confirm('Sure?'))</script>`))
		t.see(t.s.AnswerDialog(t.ctx, true, ""))
		t.shows(`"true"`)
		tabs, err := t.s.Tabs(t.ctx)
		t.ok(err)
		t.equal(len(tabs), 1)
	}},
}

var bulkRules = []rule{
	{"a response at the limit comes whole, and one past it is refused", func(t *trial) {
		t.onlyForAble()
		const limit = 8 << 20
		t.site.Handle("/bulk", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, "茶"+strings.Repeat("x", limit-len("茶"))+r.URL.RawQuery)
		})
		t.open(``)
		t.eval(`fetch('/bulk').then((r) => r.arrayBuffer()).then(() => 1)`)
		responses, err := t.s.Responses(t.ctx, "/bulk")
		t.ok(err)
		t.equal(len(responses[0].Body) == limit && bytes.HasPrefix(responses[0].Body, []byte("茶x")), true)
		t.eval(`fetch('/bulk?more').then((r) => r.arrayBuffer()).then(() => 1)`)
		_, err = t.s.Responses(t.ctx, "/bulk")
		t.fails(browser.ErrBrowserFailed, "8 MiB")(nil, err)
	}},
}

var showRules = []rule{
	{"given HTML reaches no file, and no host that is not allowed", func(t *trial) {
		t.onlyForAble()
		file := filepath.Join(t.TempDir(), "own.txt")
		t.ok(os.WriteFile(file, []byte("private"), 0o600))
		t.see(t.s.Show(t.ctx, `<script>document.write(typeof RTCPeerConnection)</script><h1>Invoice</h1><img src="`+t.site.Other+`/beyond"><iframe src="file://`+file+`"></iframe><a href="`+t.site.Other+`/beyond">Away</a>`))
		t.shows("Invoice", `"undefined"`, "was blocked")
		t.hides(`"private"`)
		t.click("Away")
		t.shows("a navigation was blocked")
		t.untouched()
	}},
}
