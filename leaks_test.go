package browser_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/providers/chromedp"
)

// gossip is a page that passes its password on in every way that it can.
const gossip = `<form action=/echo><input type=password name=w aria-label=Word id=word><button>Get</button><button formmethod=post>Post</button></form>
	<button onclick="tell(word.value)">Tell</button><p id=said></p><script>
	function tell(w) {
		said.textContent = document.title = w.toUpperCase(); console.error('typed', {w}); history.replaceState(0, '', '#' + encodeURIComponent(w)); alert(w);
		const form = new FormData; form.set('x', w);
		for (const body of [form, JSON.stringify({query: 'in(x: ' + JSON.stringify(w) + ')'}), '<x>' + w.replace('&', '&amp;') + '</x>'])
			fetch('/echo?' + new URLSearchParams({x: w}), {method: 'POST', body, headers: {'X-Word': btoa(w)}}).then((r) => r.text());
		Object.assign(document.createElement('a'), {href: 'data:,', download: w + '.txt'}).click();
		throw new Error(w);
	}</script>`

func TestNothingThatIsWrittenHasAPasswordOrASecret(t *testing.T) {
	site, dir := testsite.New(t), t.TempDir()
	site.Handle("/echo", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprintf(w, "%s %s", r.URL.Query(), body)
	})
	url := site.Add("/", gossip)
	var log bytes.Buffer
	var said strings.Builder
	b := testbrowser.Open(t, chromedp.Provider(), browser.Config{
		Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})), AllowEvaluate: true, DownloadDir: dir,
		Secrets: map[string]browser.Secret{"key": {Value: "Hush&declared 1"}},
	})
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	s := must(b.Session(ctx, "a", &browser.SessionOptions{Trace: filepath.Join(dir, "trace.html"), Record: filepath.Join(dir, "errand_test.go")}))(t)
	hear := func(results ...any) { fmt.Fprintf(&said, "%+v\n", results) }
	for _, way := range random.Perm(7) {
		page := must(s.Navigate(ctx, url))(t)
		word, password := page.Ref("textbox", "Word"), fmt.Sprintf("Hush%c%d", "& +/"[random.IntN(4)], 10+random.IntN(90))
		keys := []browser.Step{{Action: "click", Ref: word}}
		for _, key := range password {
			keys = append(keys, browser.Step{Action: "press", Key: string(key)})
		}
		entries := [][]browser.Step{
			{{Action: "fill", Ref: word, Text: password}}, {{Action: "fill", Ref: word, Text: password, Slowly: true}}, keys,
			{{Action: "fill", Ref: word, Text: password[:2]}, {Action: "type", Ref: word, Text: password[2:]}},
			{{Action: "type", Ref: word, Text: password + "x"}, {Action: "press", Key: "Backspace"}},
			{{Action: "fill", Ref: word, Text: "{{secret:key}}"}}, {{Action: "type", Ref: word, Text: "{{secret:key}}" + password}},
		}
		hear(must(s.Batch(ctx, entries[way]...))(t))
		hear(s.Fill(ctx, "e9999", password))
		hear(s.Click(ctx, page.Ref("button", "Tell")))
		hear(s.Evaluate(ctx, "throw word.value"))
		hear(string(must(s.Evaluate(ctx, "[word.value]"))(t)))
		hear(s.Measure(ctx, []string{"#said", word}))
		hear(s.Read(ctx, ""))
		requests, _, _ := s.Network(ctx)
		for _, r := range requests[len(requests)-3:] {
			hear(*must(s.Exchange(ctx, r.ID))(t))
		}
		hear(s.Click(ctx, page.Ref("button", []string{"Get", "Post"}[random.IntN(2)])))
		requests, _, _ = s.Network(ctx)
		hear(requests, *must(s.Exchange(ctx, len(requests)))(t))
		hear(s.Tabs(ctx))
	}
	hear(s.Console(ctx))
	must(0, b.Close())(t)
	written := map[string]string{"results": said.String(), "log": log.String()}
	for _, file := range must(os.ReadDir(dir))(t) {
		written[file.Name()] = file.Name() + string(must(os.ReadFile(filepath.Join(dir, file.Name())))(t))
	}
	pictures := regexp.MustCompile(`base64,[\w+/]+`)
	for name, text := range written {
		text = strings.ToLower(pictures.ReplaceAllString(text, ""))
		if at := max(strings.Index(text, "hush"), strings.Index(text, "shvza")); at >= 0 { // the second is base64
			t.Errorf("%s: %.200s", name, text[max(0, at-100):])
		}
	}
	wantText(t, said.String(), "<x>{{secret:PASSWORD", "<x>{{secret:key}}", "<x>(hidden)")
}

func TestAnOrdinaryPasswordIsHiddenInRequestsAndNotInThePage(t *testing.T) {
	ctx, site := t.Context(), testsite.New(t)
	s := session(t, testbrowser.Open(t, chromedp.Provider(), browser.Config{}), "a")
	site.Add("/in", `<a href="/users?role=admin">Ask the admin, tester01</a><p>Your key is Qz7k-2031</p>`)
	page := must(s.Navigate(ctx, site.Add("/", `<form action=/in><input aria-label=User value=tester01>
		<input type=password name=a aria-label=A><input type=password name=b aria-label=B><input type=password aria-label=C><button>Go</button></form>`)))(t)
	for field, password := range map[string]string{"A": "admin", "B": "tester01", "C": "Qz7k-2031"} {
		must(s.Fill(ctx, page.Ref("textbox", field), password))(t)
	}
	view := must(s.Click(ctx, page.Ref("button", "Go")))(t).String()
	wantText(t, view, "?a={{secret:PASSWORD", "&b={{secret:PASSWORD", `"Ask the admin, tester01"`, "/users?role=admin", "Your key is {{secret:PASSWORD")
	// Whoever has entered a password can still look for it.
	must(s.Wait(ctx, browser.WaitOptions{Text: "key is Qz7k-2031"}))(t)
	wantText(t, must(s.Find(ctx, "Qz7k-2031", ""))(t).String(), "Your key is")
}
