package live_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/live"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/chromedp"
)

// A person has the live page open, in a browser of their own.
type person struct {
	testing.TB
	s *browser.Session
}

func personAt(t testing.TB, link string, opts *browser.SessionOptions) person {
	t.Helper()
	p := person{t, sessionOf(t, testbrowser.Open(t, chromedp.Provider(), browser.Config{AllowEvaluate: true, ActionTimeout: 20 * time.Second}), opts)}
	p.does(browser.Step{Action: "navigate", URL: link})
	return p
}

func (p person) does(steps ...browser.Step) {
	p.Helper()
	for _, step := range steps {
		must(p.s.Do(p.Context(), step))(p)
	}
}

func (p person) runs(script string) string {
	p.Helper()
	return string(must(p.s.Evaluate(p.Context(), script))(p))
}

// sees waits for a text in the view of the live page.
func (p person) sees(text string) {
	p.Helper()
	var view string
	defer func() { wantText(p, view, text) }()
	until(p, func() bool {
		view = must(p.s.Snapshot(p.Context(), nil))(p).String()
		return strings.Contains(view, text)
	})
}

// seesGreen waits for the picture to have that colour at its bottom.
func (p person) seesGreen() {
	p.Helper()
	until(p, func() bool {
		return p.runs(`const c = document.querySelector('canvas'), [r, g] = c.getContext('2d').getImageData(9, c.height - 9, 1, 1).data; r < 20 && g > 230`) == "true"
	})
}

func click(target string) browser.Step { return browser.Step{Action: "click", Ref: target} }
func types(text string) browser.Step   { return browser.Step{Action: "type", Text: text} }
func press(key string) browser.Step    { return browser.Step{Action: "press", Key: key} }

// middle makes an element what a click on the picture meets.
const middle = ` style="position: fixed; inset: 40%; width: 20%; height: 20%" `

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func TestAPersonSignsInAndLeavesNoText(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, engine provider.Provider) {
		const name, password, code = "wren-4711", "Sésame-漢字-pasted", "908172"
		ctx, site, dir, log := t.Context(), testsite.New(t), t.TempDir(), &lockedBuffer{}
		sent := make(chan url.Values, 1)
		site.Handle("/inside", func(w http.ResponseWriter, r *http.Request) {
			_ = r.ParseForm()
			sent <- r.Form
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprintf(w, `<h1>Hello %s</h1><button onclick="console.log('%s'); fetch('/echo?code=%[2]s', {method: 'POST', body: '%s'})">Echo</button>`,
				r.Form.Get("name"), r.Form.Get("code"), r.Form.Get("password"))
		})
		b := testbrowser.Open(t, engine, browser.Config{Diff: true, Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
		agent := sessionOf(t, b, &browser.SessionOptions{Trace: filepath.Join(dir, "trace.html"), Record: filepath.Join(dir, "steps.json")})
		must(agent.Navigate(ctx, site.Add("/", `<body style="background: #0f0"><form action=/inside method=post oninput="console.log(event.target.value); fetch('/typed?' + event.target.value)">
			<input name=name`+middle+`><input name=password type=password><input name=code><button>Go</button></form>`)))(t)
		must(0, agent.HandOff(ctx, "Please <b>sign in</b>"))(t)
		link := listen(t).Link(agent)

		p := personAt(t, link, nil)
		p.sees("Please <b>sign in</b>")
		p.seesGreen()
		p.does(click("Live page"), types(name+"x"), press("Backspace"), press("Tab"), types("Sésame-"))
		p.runs(`const keys = document.activeElement, clipboardData = new DataTransfer()
			keys.value = '漢字'
			keys.dispatchEvent(new InputEvent('input', {isComposing: true}))
			keys.dispatchEvent(new CompositionEvent('compositionend'))
			clipboardData.setData('text/plain', '-pasted')
			keys.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}))`)
		p.does(press("Tab"), types(code), press("Enter"))
		p.sees("/inside")
		if form := <-sent; form.Get("name") != name || form.Get("password") != password || form.Get("code") != code {
			t.Fatalf("the site got %v", form)
		}
		wantError(t, errOf(agent.Snapshot(ctx, nil)), browser.ErrHandedOff)
		wantError(t, errOf(agent.TakeBack(ctx)), browser.ErrHandedOff)
		p.does(press("Escape"), press("Escape"), press("Enter")) // on Hand back
		wantText(t, must(agent.WaitForHandBack(ctx, 20*time.Second))(t).String(), "a person had the session", `- heading "Hello `+name)

		must(agent.Click(ctx, "Echo"))(t)
		requests, _, err := agent.Network(ctx)
		must(0, err)(t)
		echo := requests[slices.IndexFunc(requests, func(r browser.Request) bool { return r.Method == http.MethodPost })]
		messages, _, err := agent.Console(ctx)
		kept := fmt.Sprint(requests, must(messages, err)(t), *must(agent.Exchange(ctx, echo.ID))(t))
		wantText(t, kept, "/echo?code=(hidden)")
		must(0, b.Release(ctx, t.Name()))(t)
		p.sees("The session has ended")
		for _, file := range []string{"trace.html", "steps.json"} {
			kept += string(must(os.ReadFile(filepath.Join(dir, file)))(t))
		}
		log.Lock()
		defer log.Unlock()
		kept += log.String()
		for _, text := range []string{name, "same-", code, link[strings.Index(link, "#")+1:]} {
			if at := strings.Index(kept, text); at >= 0 {
				t.Errorf("%q is kept: %s", text, kept[max(0, at-200):at+len(text)])
			}
		}
	})
}

func TestAPersonTakesOverOnAPhone(t *testing.T) {
	testbrowser.Any(t, func(t *testing.T, engine provider.Provider) {
		ctx, site := t.Context(), testsite.New(t)
		b := testbrowser.Open(t, engine, browser.Config{AllowedDomains: []string{"127.0.0.1"}, Secrets: map[string]browser.Secret{"pin": {Value: "secret-2468"}}})
		agent := sessionOf(t, b, &browser.SessionOptions{Device: "phone"})
		site.Add("/next", `<select aria-label=Realm onchange="window.open('/tab?' + value)"`+middle+`><option>Staff<option>Guests</select>`)
		site.Add("/tab", "")
		must(agent.Navigate(ctx, site.Add("/", `<script>document.title = '<i>Shop</i>'</script><input aria-label=Pin>
			<button onclick="location = '/next?' + prompt('<b>Who</b>?', 'me')"`+middle+`>Ask</button>`)))(t)
		must(agent.Fill(ctx, "Pin", "{{secret:pin}}"))(t)

		p := personAt(t, listen(t).Link(agent), &browser.SessionOptions{Device: "phone"})
		p.sees(`button "<i>Shop</i>"`)
		p.sees("{{secret:pin}}")
		if p.runs("document.documentElement.scrollWidth") != "390" {
			t.Error("the page is wider than the phone")
		}
		p.does(click("Live page"), click("Take over")) // the first is not passed on
		p.sees("You have the browser")
		p.does(click("Live page"))
		p.sees("<b>Who</b>?")
		p.does(browser.Step{Action: "fill", Ref: `textbox "Answer"`, Text: "wren"}, click("OK"))
		until(t, func() bool { return slices.Contains(site.Requests("127.0.0.1"), "/next") })
		p.sees("/next?")
		p.does(click("Live page"), browser.Step{Action: "fill", Ref: `listbox "Options"`, Text: "Guests"}, click("OK"))
		p.sees(`/tab?Guests" [current`)
		p.does(browser.Step{Action: "fill", Ref: `textbox "Address"`, Text: site.Other + "/elsewhere"}, press("Enter"))
		p.sees("AllowedDomains")
		p.does(click(`navigation "Tabs" > button "127.0.0.1:`+strings.Split(site.Other, ":")[2]+`/next?..."`), click("Hand back"))
		wantText(t, must(agent.WaitForHandBack(ctx, 20*time.Second))(t).String(), "/next?wren", `value="Guests"`)
		if asked := site.Requests("localhost"); asked != nil {
			t.Errorf("the policy let %v through", asked)
		}
	})
}

func TestAMountedViewSaysHowItStands(t *testing.T) {
	testbrowser.Any(t, func(t *testing.T, engine provider.Provider) {
		ctx, mux := t.Context(), http.NewServeMux()
		host := httptest.NewUnstartedServer(mux)
		line := &cuttable{Listener: host.Listener}
		host.Listener = line
		host.Start()
		defer host.Close()
		view := must(live.New(host.URL+"/agents/live/", nil))(t)
		defer view.Close()
		mux.Handle("/agents/live/", view)
		agent := sessionOf(t, testbrowser.Open(t, engine, browser.Config{}), nil)
		link := view.WatchLink(agent)

		p := personAt(t, link, nil)
		p.sees("you can only watch")
		wantError(t, errOf(agent.Navigate(ctx, link)), browser.ErrURLNotAllowed, "live view")
		site := testsite.New(t)
		_, _ = agent.Navigate(ctx, site.Handle("/lure", http.RedirectHandler(link, http.StatusFound).ServeHTTP))
		if seen := must(agent.Snapshot(ctx, nil))(t).String(); strings.Contains(seen, "Live page") {
			t.Errorf("the session has opened its own view:\n%s", seen)
		}

		line.cut(true)
		p.sees("The connection is lost")
		must(agent.Navigate(ctx, site.Add("/", `<body style="background: #0f0">`)))(t)
		line.cut(false)
		p.sees("The agent has the browser")
		p.seesGreen()
		if p.runs("document.querySelector('header button').hidden") != "true" {
			t.Error("a link that can only watch offers to take over")
		}
		p.does(browser.Step{Action: "navigate", URL: link + "X"})
		p.sees("This link does not work")
		p.does(browser.Step{Action: "navigate", URL: host.URL + "/agents/live/"})
		p.sees("Open the link again")
	})
}

func TestATraceHasNoPictureOfAPersonsPassword(t *testing.T) {
	testbrowser.Any(t, func(t *testing.T, engine provider.Provider) {
		ctx, path := t.Context(), filepath.Join(t.TempDir(), "trace.html")
		b, site := testbrowser.Open(t, engine, browser.Config{}), testsite.New(t)
		agent := sessionOf(t, b, &browser.SessionOptions{Trace: path})
		must(agent.Navigate(ctx, site.Add("/", `<input type=password aria-label=Word autofocus oninput="type = 'text'">`)))(t)
		viewer := dial(t, listen(t).Link(agent))
		for _, order := range []string{`{"kind": "takeOver"}`, `{"kind": "text", "text": "Sésame-4711"}`, `{"kind": "handBack"}`} {
			viewer.send(order)
		}
		viewer.hears("a person hands back")
		wantText(t, must(agent.Snapshot(ctx, nil))(t).String(), "filled")
		must(agent.Navigate(ctx, site.Add("/next", `<h1>Inside</h1>`)))(t)
		must(0, b.Release(ctx, t.Name()))(t)
		var pictured []bool
		for _, step := range strings.Split(string(must(os.ReadFile(path))(t)), "<details")[1:] {
			pictured = append(pictured, strings.Contains(step, "<img"))
		}
		if want := []bool{true, true, false, false, true}; !slices.Equal(pictured, want) {
			t.Errorf("the steps with a picture are %v, want %v", pictured, want)
		}
	})
}

// A cuttable listener is a line that can go down.
type cuttable struct {
	net.Listener
	mu    sync.Mutex
	down  bool
	conns []net.Conn
}

func (l *cuttable) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil && l.down {
		_ = conn.Close()
	} else if err == nil {
		l.conns = append(l.conns, conn)
	}
	return conn, err
}

func (l *cuttable) cut(down bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = down
	for _, conn := range l.conns {
		_ = conn.Close()
	}
}
