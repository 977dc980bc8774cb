package browser_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/providers/playwright"
)

const (
	logIn     = `<script>document.cookie = 'c=kept; max-age=999'; localStorage.l = 'stored'</script><button onclick="this.textContent = 'Done'">Mine</button>`
	showLogin = `<body><script>document.write(document.cookie, ' ', localStorage.l)</script>`
)

func TestProfileLastsAcrossBuilds(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		site, dir := testsite.New(t), filepath.Join(t.TempDir(), "new")
		first := testbrowser.Open(t, p, browser.Config{Profile: dir, Executable: testbrowser.FullExecutable(t)})
		must(session(t, first, "a").Navigate(t.Context(), site.Add("/in", logIn)))(t)
		wantError(t, errOf(first.Session(t.Context(), "b", nil)), browser.ErrBrowserBusy, "profile")
		// The socket is under the TMPDIR that the browser was given.
		wantText(t, must(os.Readlink(filepath.Join(dir, "SingletonSocket")))(t), "/browser-")
		must(0, first.Close())(t)

		testbrowser.EachBuild(t, func(t *testing.T, executable string) {
			b := testbrowser.Open(t, p, browser.Config{Profile: dir, Executable: executable})
			wantError(t, errOf(b.Session(t.Context(), "a", &browser.SessionOptions{State: &browser.State{}})), browser.ErrInvalidArgument, "profile")
			s := session(t, b, "a")
			wantText(t, must(s.Navigate(t.Context(), site.Add("/show", showLogin)))(t).String(), "c=kept stored")
			if state := must(s.State(t.Context()))(t); len(state.Cookies) != 1 {
				t.Errorf("the state has the cookies %v", state.Cookies)
			}
		})
	})
}

func TestProfileUploadsDownloadsAndFollowsPopups(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		s := errand(t, browser.Config{Profile: t.TempDir(), Executable: testbrowser.FullExecutable(t)}, p)
		page := must(s.Navigate(t.Context(), testsite.New(t).Add("/", `<a href="data:,x" download=c.txt>Get</a>`)))(t)
		wantText(t, must(s.Click(t.Context(), page.Ref("link", "Get")))(t).String(), `downloaded "c.txt"`)
	})
}

func TestProfileKeepsThePolicy(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		site := testsite.New(t)
		cfg := browser.Config{Profile: t.TempDir(), AllowedDomains: []string{"127.0.0.1"}, Executable: testbrowser.FullExecutable(t)}
		s := session(t, testbrowser.Open(t, p, cfg), "a")
		page := must(s.Navigate(t.Context(), site.Add("/", `<img src="{{other}}/img"><a href="{{other}}/page">Away</a>`)))(t)
		wantText(t, page.String(), "was blocked")
		wantText(t, must(s.Click(t.Context(), page.Ref("link", "Away")))(t).String(), "a navigation was blocked")
		if leaked := site.Requests("localhost"); leaked != nil {
			t.Errorf("the other site was asked for %v", leaked)
		}
	})
}

func TestProfileLocks(t *testing.T) {
	dir := t.TempDir()
	claim := func() error {
		profile, err := chromium.LockProfile(t.Context(), dir)
		if err != nil {
			return err
		}
		return profile.Unlock()
	}
	must(0, os.WriteFile(filepath.Join(dir, "Local State"), []byte("{}"), 0o600))(t)
	wantError(t, claim(), browser.ErrInvalidArgument, "profile", "keyring")
	must(0, os.WriteFile(filepath.Join(dir, "browser.host"), []byte("last-container"), 0o600))(t)
	must(0, os.Symlink("last-container-7", filepath.Join(dir, "SingletonLock")))(t)
	must(0, claim())(t)
	must(0, os.Symlink("elsewhere-7", filepath.Join(dir, "SingletonLock")))(t)
	wantError(t, claim(), browser.ErrBrowserBusy, "profile", "elsewhere")

	dir = t.TempDir()
	serve(t, append([]string{testbrowser.FullExecutable(t), "--remote-debugging-port=0", "--user-data-dir=" + dir},
		chromium.Flags(provider.LaunchOptions{NoSandbox: true})...)...)
	wantError(t, claim(), browser.ErrBrowserBusy, "profile", "running browser")
}

func TestAttachLeavesTheBrowserAsItWas(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		ctx, site := t.Context(), testsite.New(t)
		socket, _ := serve(t, append([]string{testbrowser.FullExecutable(t), "--remote-debugging-port=0", "--user-data-dir=" + t.TempDir()},
			chromium.Flags(provider.LaunchOptions{NoSandbox: true})...)...)
		b := testbrowser.Open(t, p, browser.Config{Remote: &browser.Remote{URL: socket, Attach: true}})
		wantError(t, errOf(b.Session(ctx, "a", &browser.SessionOptions{Dark: true})), browser.ErrInvalidArgument, "Dark")
		s := must(b.Session(ctx, "a", &browser.SessionOptions{OnClose: func(*browser.State) {}}))(t)
		must(s.Navigate(ctx, site.Add("/in", logIn)))(t)
		wantError(t, errOf(b.Session(ctx, "b", nil)), browser.ErrBrowserBusy, "attached")
		another := testbrowser.Open(t, chromedp.Provider(), browser.Config{Remote: &browser.Remote{URL: strings.Replace(socket, "127.0.0.1", "localhost", 1), Attach: true}})
		wantError(t, errOf(another.Session(ctx, "b", nil)), browser.ErrBrowserBusy, "attached")
		must(0, b.Release(ctx, "a"))(t)

		s = session(t, b, "b")
		page := must(s.SwitchTab(ctx, 0))(t)
		wantText(t, must(s.Click(ctx, page.Ref("button", "Mine")))(t).String(), "Done")
		wantText(t, must(s.Navigate(ctx, site.Add("/show", showLogin)))(t).String(), "c=kept stored")

		// The viewport is ours only while we are attached.
		size := site.Add("/size", `<script>setInterval(() => innerWidth == 1280 || fetch('/restored'), 20)</script>`)
		must(s.Navigate(ctx, size))(t)
		restored := make(chan struct{})
		signal := sync.OnceFunc(func() { close(restored) })
		site.Handle("/restored", func(http.ResponseWriter, *http.Request) { signal() })
		must(0, b.Release(ctx, "b"))(t)
		select {
		case <-restored:
		case <-time.After(time.Minute):
			t.Error("the tab was closed, or kept our viewport")
		}
	})
}

func TestAttachKeepsAnAllowlist(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		ctx, site, dir := t.Context(), testsite.New(t), t.TempDir()
		serve(t, append([]string{testbrowser.FullExecutable(t), "--remote-debugging-port=0", "--user-data-dir=" + dir},
			chromium.Flags(provider.LaunchOptions{NoSandbox: true})...)...)
		for errOf(chromium.FindEveryday(ctx, dir, "")) != nil { // it prints its address first
			time.Sleep(10 * time.Millisecond)
		}
		cfg := browser.Config{Profile: dir, Remote: &browser.Remote{Attach: true}}
		person := testbrowser.Open(t, chromedp.Provider(), cfg)
		site.Add("/in", logIn)
		must(session(t, person, "a").Navigate(ctx, site.Other+"/in"))(t)
		must(session(t, person, "a").OpenTab(ctx, site.URL+"/in"))(t)
		must(0, person.Close())(t)

		cfg.AllowedDomains, cfg.ResourceDomains = []string{"127.0.0.1"}, []string{"*"}
		s := session(t, testbrowser.Open(t, p, cfg), "a")
		page := must(s.Navigate(ctx, site.Add("/show", showLogin+`<p><a href="{{other}}/away">Away</a>`)))(t)
		if wantText(t, page.String(), "c=kept stored", site.URL+"/in"); strings.Contains(page.String(), site.Other+"/in") || len(must(s.Tabs(ctx))(t)) != 2 {
			t.Errorf("the tab of the other site is the session's:\n%s", page)
		}
		wantText(t, must(s.Click(ctx, "Away"))(t).String(), "a navigation was blocked")
	})
}

func TestAnEverydayBrowserAsksItsUser(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		var declines atomic.Bool
		everyday := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path != "/devtools/browser/7":
				http.NotFound(w, r)
			case declines.Load():
				w.WriteHeader(http.StatusForbidden)
			default:
				<-r.Context().Done()
			}
		}))
		t.Cleanup(everyday.Close)
		t.Setenv("XDG_CONFIG_HOME", t.TempDir())
		attach := func(url string, limit time.Duration) error {
			return errOf(testbrowser.Open(t, p, browser.Config{Remote: &browser.Remote{URL: url, Attach: true}, Channel: "chrome", LaunchTimeout: limit}).Session(t.Context(), "a", nil))
		}
		wantError(t, attach("", 0), browser.ErrLaunchFailed, "chrome://inspect")
		folder := filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "google-chrome")
		must(0, os.Mkdir(folder, 0o700))(t)
		must(0, os.WriteFile(filepath.Join(folder, "DevToolsActivePort"), []byte(must(url.Parse(everyday.URL))(t).Port()+"\n/devtools/browser/7"), 0o600))(t)
		wantError(t, attach("", 2*time.Second), browser.ErrLaunchFailed, "waiting for its user")
		declines.Store(true)
		wantError(t, attach(everyday.URL, 0), browser.ErrLaunchFailed, "did not allow")
	})
}

func TestStartSettingsAreRefused(t *testing.T) {
	allowed, attach := []string{"example.com"}, &browser.Remote{URL: "http://127.0.0.1:1", Attach: true}
	for _, arg := range []string{"--user-data-dir=x", "--remote-debugging-port=1", "-proxy-server=x", "--Proxy-server", "--proxy-server ", "--", "page.html"} {
		wantError(t, browser.Config{Args: []string{arg}}.Validate(), browser.ErrInvalidArgument, strings.Split(arg, "=")[0])
	}
	for _, arg := range []string{"--no-proxy-server", "--proxy-bypass-list=*", "--load-extension=x"} {
		must(0, browser.Config{Args: []string{arg}}.Validate())(t)
		wantError(t, browser.Config{Args: []string{arg}, AllowedDomains: allowed}.Validate(), browser.ErrPolicyUnenforceable)
	}
	wantError(t, browser.Config{Remote: attach, AllowedDomains: allowed}.Validate(), browser.ErrPolicyUnenforceable, "ResourceDomains")
	wantError(t, browser.Config{Remote: attach, Profile: "x"}.Validate(), browser.ErrInvalidArgument, "profile")

	testbrowser.Need(t)
	released := struct{ provider.Provider }{chromedp.Provider()}
	for _, cfg := range []browser.Config{{Profile: t.TempDir()}, {Args: []string{"--disable-gpu"}}, {Remote: attach}} {
		wantError(t, errOf(browser.Open(t.Context(), cfg, released)), browser.ErrUnsupported, "chromedp")
	}
}

func TestArgsAndRaw(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		s := session(t, testbrowser.Open(t, p, browser.Config{Args: []string{"--js-flags=--expose-gc"}}), "a")
		const script = "document.title = typeof gc"
		var kept chromedp.Target
		mine, other := chromedp.Raw(t.Context(), s, func(ctx context.Context, tab chromedp.Target) error {
			kept = tab
			return tab.Call(ctx, "Runtime.evaluate", map[string]any{"expression": script}, nil)
		}), playwright.Raw(t.Context(), s, func(_ context.Context, page pw.Page) error { return errOf(page.Evaluate(script)) })
		if kept == nil {
			mine, other = other, mine
		} else if err := kept.Call(t.Context(), "Page.reload", nil, nil); !errors.Is(err, browser.ErrSessionClosed) {
			t.Errorf("a kept target gave %v", err)
		}
		must(0, mine)(t)
		wantError(t, other, browser.ErrUnsupported)
		wantText(t, must(s.Snapshot(t.Context(), nil))(t).String(), "Title: function")
	})
}
