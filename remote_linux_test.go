package browser_test

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

// serve starts a program, and returns the WebSocket address that it prints.
func serve(t *testing.T, words ...string) (address string, stop func()) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	output := must(cmd.StdoutPipe())(t)
	cmd.Stderr = cmd.Stdout
	must(0, cmd.Start())(t)
	for lines := bufio.NewScanner(output); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`ws://\S+`).FindString(lines.Text())
	}
	t.Cleanup(func() {
		_, _ = io.Copy(io.Discard, output)
		_ = cmd.Wait()
	})
	if address == "" {
		t.Fatalf("%s printed no address", words[0])
	}
	return address, func() { _ = cmd.Cancel() }
}

func debuggingPort(t *testing.T, opts provider.LaunchOptions) (address string, stop func()) {
	t.Helper()
	opts.NoSandbox = os.Getenv("CI") != ""
	return serve(t, append(append([]string{testbrowser.Executable(t)}, chromium.Flags(opts)...), "--remote-debugging-port=0", "--user-data-dir="+t.TempDir())...)
}

// errand uploads, clicks in a cross-site frame and follows a popup.
func errand(t *testing.T, cfg browser.Config, p provider.Provider) *browser.Session {
	t.Helper()
	ctx, site, dir := t.Context(), testsite.New(t), t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "a.txt"), []byte("tea"), 0o600))(t)
	cfg.UploadDirs, cfg.DownloadDir = []string{dir}, dir
	s := session(t, testbrowser.Open(t, p, cfg), "a")
	site.Add("/f", `<button onclick="setTimeout(() => this.textContent = 'Paid', 99)">Pay</button>`)
	page := must(s.Navigate(ctx, site.Add("/", `<input type=file aria-label=File onchange="this.files[0].text().then((x) => document.title = x)">
		<iframe src=/f></iframe><a href="data:,x" download=b.txt>Get</a><a href="/slow?body=Popped" target=_blank>New</a>`)))(t)
	wantText(t, must(s.Upload(ctx, page.Ref("button", "File"), "a.txt"))(t).String(), "Title: tea")
	wantText(t, must(s.Click(ctx, page.Ref("button", "Pay")))(t).String(), "Paid")
	wantText(t, must(s.Click(ctx, page.Ref("link", "Get")))(t).String(), `download`, "b.txt")
	wantText(t, must(s.Click(ctx, page.Ref("link", "New")))(t).String(), `"Popped"`)
	return s
}

func TestRemoteDebuggingPort(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		socket, stop := debuggingPort(t, provider.LaunchOptions{})
		port := "http://" + must(url.Parse(socket))(t).Host
		errand(t, browser.Config{Remote: &browser.Remote{URL: socket, PerSession: true}}, p)
		s := errand(t, browser.Config{Remote: &browser.Remote{URL: port}}, p)

		strict := browser.Config{Remote: &browser.Remote{URL: port}, AllowedDomains: []string{"127.0.0.1"}}
		wantError(t, errOf(browser.Open(t.Context(), strict, p)), browser.ErrPolicyUnenforceable, "disable_non_proxied_udp")

		done := stuck(t, testsite.New(t), s)
		stop()
		wantError(t, <-done, browser.ErrBrowserCrashed, "connection dropped")
		wantError(t, errOf(s.Snapshot(t.Context(), nil)), browser.ErrLaunchFailed, "cannot connect")
	})
}

func TestRemoteBrowserOnThisMachineKeepsThePolicy(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		socket, _ := debuggingPort(t, provider.LaunchOptions{Confined: true})
		s, site := errand(t, browser.Config{Remote: &browser.Remote{URL: socket}, AllowedDomains: []string{"127.0.0.1"}}, p), testsite.New(t)
		wantText(t, must(s.Navigate(t.Context(), site.Add("/", `<img src="{{other}}/img">`)))(t).String(), "was blocked")
		if leaked := site.Requests("localhost"); leaked != nil {
			t.Errorf("the other site was asked for %v", leaked)
		}
	})
}

func TestRemoteFleet(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		socket, _ := debuggingPort(t, provider.LaunchOptions{})
		backend := must(url.Parse(strings.Replace(socket, "ws", "http", 1)))(t)
		var connections atomic.Int32
		fleet := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer connections.Add(-1)
			switch {
			case connections.Add(1) > 1:
				w.WriteHeader(http.StatusTooManyRequests)
			case r.Header.Get("Authorization") != "Bearer sesame" || r.Header.Get("X-Team") != "blue":
				w.WriteHeader(http.StatusUnauthorized)
			default:
				(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL, r.Out.Host = backend, "" }}).ServeHTTP(w, r)
			}
		}))
		t.Cleanup(fleet.Close)
		remote := browser.Remote{URL: strings.Replace(fleet.URL, "http", "ws", 1) + "/?key=hush", Headers: map[string]string{"X-Team": "blue"}, Token: "wrong"}
		err := errOf(browser.Open(t.Context(), browser.Config{Remote: &remote}, p))
		if wantError(t, err, browser.ErrLaunchFailed, "401"); strings.Contains(err.Error(), "hush") {
			t.Errorf("the error has the URL's query: %v", err)
		}

		remote.Token, remote.PerSession = "sesame", true
		b := testbrowser.Open(t, p, browser.Config{Remote: &remote})
		session(t, b, "first")
		wantError(t, errOf(b.Session(t.Context(), "second", nil)), browser.ErrBrowserBusy, "try again")
		must(0, b.Release(t.Context(), "first"))(t)
		for tries := 0; errOf(b.Session(t.Context(), "second", nil)) != nil; tries++ {
			if tries == 20 {
				t.Fatal("the place was never freed")
			}
		}
	})
}

func TestRemotePlaywrightServer(t *testing.T) {
	testbrowser.Need(t)
	p, remote := testbrowser.Providers[1], &browser.Remote{Playwright: true}
	var program []string
	for _, need := range (browser.Config{Remote: remote}).Requirements(p) { // Node.js, then the driver
		program = append(program, must(need.Probe())(t))
	}
	remote.URL, _ = serve(t, append(program, "run-server", "--host", "127.0.0.1", "--port", "0", "--unsafe")...)
	errand(t, browser.Config{Remote: remote, AllowedDomains: []string{"127.0.0.1"}}, p)
	wantError(t, errOf(browser.Open(t.Context(), browser.Config{Remote: remote}, testbrowser.Providers[0])), browser.ErrLaunchFailed, "only the playwright provider")
}

// docs/remote.md says how to start Browserless on this machine for it.
func TestBrowserless(t *testing.T) {
	address := os.Getenv("BROWSERLESS_URL")
	if address == "" {
		t.Skip("opt-in: set BROWSERLESS_URL and BROWSERLESS_TOKEN")
	}
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		cfg := browser.Config{Remote: &browser.Remote{URL: address, Token: os.Getenv("BROWSERLESS_TOKEN"), PerSession: true}}
		errand(t, cfg, p)
		b := testbrowser.Open(t, p, cfg)
		session(t, b, "second")
		wantError(t, errOf(b.Session(t.Context(), "third", nil)), browser.ErrBrowserBusy)
	})
}
