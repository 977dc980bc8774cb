package browser_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/procs"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

// eachDriver runs a subtest for each provider, with settings that lead to its browser's own WebDriver server.
func eachDriver(t *testing.T, test func(t *testing.T, p provider.Provider, cfg browser.Config, kill func())) {
	t.Helper()
	for _, p := range builtin.Providers {
		t.Run(p.Name(), func(t *testing.T) {
			server, kill := testbrowser.WebDriver(t, testbrowser.DriverOf(t, p))
			test(t, p, browser.Config{Remote: &browser.Remote{URL: server, WebDriver: true, PerSession: true}, NoSandbox: true}, kill)
		})
	}
}

func TestWebDriverKeepsThePolicyAndLeavesNothing(t *testing.T) {
	eachDriver(t, func(t *testing.T, p provider.Provider, cfg browser.Config, kill func()) {
		ctx, site := t.Context(), testsite.New(t)
		cfg.AllowedDomains, cfg.Args = []string{"127.0.0.1"}, []string{"--disable-gpu"}
		b := testbrowser.Open(t, p, cfg)
		s := must(b.Session(ctx, "a", &browser.SessionOptions{Dark: true}))(t)
		page := must(s.Navigate(ctx, site.Add("/", `<img src="{{other}}/img"><script>document.write('dark ', matchMedia('(prefers-color-scheme:dark)').matches)</script>`)))(t)
		if wantText(t, page.String(), "was blocked", "dark true"); site.Requests("localhost") != nil || procs.Descendants("--disable-gpu") == nil {
			t.Error("the other site was asked, or the switch was not passed on")
		}
		running := procs.Descendants("--disable-gpu")
		must(0, b.Release(ctx, "a"))(t)
		awaitExit(t, running)

		cfg.AllowedDomains = nil
		done := stuck(t, site, session(t, testbrowser.Open(t, p, cfg), "b"))
		kill()
		wantError(t, <-done, browser.ErrBrowserCrashed)
	})
}

func TestWebDriverLeavesNothingOfACancelledStart(t *testing.T) {
	p := builtin.Providers[0]
	server, _ := testbrowser.WebDriver(t, testbrowser.DriverOf(t, p))
	ctx, cancel := context.WithCancel(t.Context())
	started := make(chan []procs.Process)
	go func() {
		running := procs.Descendants("--disable-gpu")
		for ; running == nil && ctx.Err() == nil; running = procs.Descendants("--disable-gpu") {
			time.Sleep(time.Millisecond)
		}
		cancel()
		started <- running
	}()
	cfg := browser.Config{Remote: &browser.Remote{URL: server, WebDriver: true}, NoSandbox: true, Executable: testbrowser.Executable(t), Args: []string{"--disable-gpu"}}
	if b, err := browser.Open(ctx, cfg, p); err == nil { // it was quicker
		must(0, b.Close())(t)
	}
	cancel()
	awaitExit(t, <-started)
}

// managingDownloads stands before a driver as a Grid's node does, and hands over the files in a folder.
func managingDownloads(t *testing.T, driver, folder string) string {
	t.Helper()
	relay := httputil.NewSingleHostReverseProxy(must(url.Parse(driver))(t))
	relay.ModifyResponse = func(r *http.Response) error {
		body, err := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(bytes.Replace(body, []byte(`"capabilities":{`), []byte(`"capabilities":{"se:downloadsEnabled":true,`), 1)))
		r.Header.Del("Content-Length")
		return err
	}
	node := http.NewServeMux()
	node.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		r.Host = must(url.Parse(driver))(t).Host
		relay.ServeHTTP(w, r)
	})
	node.HandleFunc("POST /session/{id}/se/files", func(w http.ResponseWriter, r *http.Request) {
		var asked struct{ Name string }
		_ = json.NewDecoder(r.Body).Decode(&asked)
		content, _ := os.ReadFile(filepath.Join(folder, filepath.Base(asked.Name)))
		var zipped bytes.Buffer
		archive := zip.NewWriter(&zipped)
		file, _ := archive.Create(asked.Name)
		_, _ = file.Write(append(content, " by the node"...))
		_ = archive.Close()
		_ = json.NewEncoder(w).Encode(map[string]any{"value": map[string]any{"contents": zipped.Bytes()}})
	})
	server := httptest.NewServer(node)
	t.Cleanup(server.Close)
	return server.URL
}

func TestWebDriverHandsDownloadsOver(t *testing.T) {
	eachDriver(t, func(t *testing.T, p provider.Provider, cfg browser.Config, _ func()) {
		folder := t.TempDir()
		cfg.Remote.URL, cfg.DownloadDir = managingDownloads(t, cfg.Remote.URL, folder), t.TempDir()
		cfg.Remote.Capabilities = map[string]any{"moz:firefoxOptions": map[string]any{"prefs": map[string]any{"browser.download.folderList": 2, "browser.download.dir": folder}}}
		if p.Name() != "firefox" {
			cfg.Executable = testbrowser.FullExecutable(t)
			cfg.Remote.Capabilities = map[string]any{"goog:chromeOptions": map[string]any{"prefs": map[string]any{"download.default_directory": folder}}}
		}
		s := session(t, testbrowser.Open(t, p, cfg), "a")
		must(s.Navigate(t.Context(), testsite.New(t).Add("/", `<a href="data:,tea" download="my order.txt">Get</a>`)))(t)
		for _, saved := range []string{"my order.txt", "my order-2.txt"} {
			wantText(t, must(s.Click(t.Context(), "Get"))(t).String(), `downloaded "my order.txt"`)
			wantText(t, string(must(os.ReadFile(filepath.Join(cfg.DownloadDir, saved)))(t)), "tea by the node")
		}
	})
}

func TestWebDriverSettingsAreRefused(t *testing.T) {
	const server = "http://127.0.0.1:1"
	for cause, remote := range map[string]browser.Remote{
		"http://":          {URL: "ws://127.0.0.1:1", WebDriver: true},
		"Remote.Attach":    {URL: server, WebDriver: true, Attach: true},
		"Remote.WebDriver": {URL: server, Capabilities: map[string]any{"platformName": "linux"}},
		"JSON":             {URL: server, WebDriver: true, Capabilities: map[string]any{"a": t.Name}},
	} {
		wantError(t, browser.Config{Remote: &remote}.Validate(), browser.ErrInvalidArgument, cause)
	}
	remote := &browser.Remote{URL: server, WebDriver: true, Capabilities: map[string]any{"goog:chromeOptions": map[string]any{"args": []string{"--no-proxy-server"}}}}
	wantError(t, browser.Config{Remote: remote, AllowedDomains: []string{"example.com"}}.Validate(), browser.ErrPolicyUnenforceable, "goog:chromeOptions")
	released := struct{ provider.Provider }{builtin.Providers[0]}
	wantError(t, errOf(browser.Open(t.Context(), browser.Config{Remote: remote}, released)), browser.ErrUnsupported, "WebDriver")
}
