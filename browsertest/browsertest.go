// Package browsertest tests web pages in a real browser, from go test.
//
//	func TestSignUp(t *testing.T) {
//		page := browsertest.Serve(t, app.Handler(), nil)
//		page.Label("Email").Fill("kim@example.com")
//		page.Role("button", "Sign up").Click()
//		page.Role("status", "").ExpectText("Welcome")
//	}
//
// Every action waits for its effects, and every Expect method retries until it
// holds or its time is up. A failure stops the test at the test's own line,
// prints the page and the nearest matches, and saves a screenshot, the
// console log and a trace of every step.
//
// Tests share one browser, each in an isolated session, and may be parallel.
//
// # Environment
//
//	BROWSERTEST_PROVIDER    chromedp (the default), playwright or firefox
//	BROWSERTEST_EXECUTABLE  the browser to start
//	BROWSERTEST_HEADED      if set, show the browser
//	BROWSERTEST_NO_SANDBOX  if set, turn Chromium's sandbox off
//	BROWSERTEST_ARTIFACTS   the folder for failures and downloads; by default .ai/playwright
//	BROWSERTEST_UPDATE      if set, write golden files in place of comparing them
package browsertest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/result"
)

// Options configure a [Page]. The zero value is ready for use.
type Options struct {
	// Provider is "chromedp", "playwright" or "firefox". It overrides BROWSERTEST_PROVIDER.
	Provider string
	// Browser, if not nil, is used in place of the shared one.
	Browser browser.Browser
	// Session sets the viewport, device, locale, login state and so on.
	Session browser.SessionOptions
	// Stubs are as for [Page.Stub], and hold from the first request.
	Stubs map[string]http.Handler
	// TLS makes [Serve] use HTTPS, and the browser accept its certificate.
	TLS bool
	// Clock, if not zero, is the page's time at the start. It runs on from there, and [Page.Advance] moves it.
	Clock time.Time
	// Login, if not nil, takes the place of Session.State.
	Login *Login
	// Timeout is how long a locator or an assertion retries. The default is 5 s.
	Timeout time.Duration
}

// Serve serves a handler on loopback and opens its root. All of it ends with
// the test. The options may be nil.
func Serve(t testing.TB, handler http.Handler, opts *Options) *Page {
	t.Helper()
	server := httptest.NewUnstartedServer(handler)
	if opts != nil && opts.TLS {
		server.Config.ErrorLog = log.New(io.Discard, "", 0) // browsers drop a first handshake with a certificate that they doubt
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return Visit(t, server.URL+"/", opts)
}

// Visit opens a URL in a session that ends with the test. The options may be nil.
func Visit(t testing.TB, url string, opts *Options) *Page {
	t.Helper()
	settings := *cmp.Or(opts, &Options{})
	p := &Page{test: &test{t: t, ctx: context.WithoutCancel(t.Context()), base: url, timeout: cmp.Or(settings.Timeout, 5*time.Second)}}
	settings.Session.IgnoreHTTPSErrors = settings.Session.IgnoreHTTPSErrors || settings.TLS
	if settings.Login != nil {
		settings.Session.State = settings.Login.stateFor(t, url, settings)
	}
	if !settings.Clock.IsZero() {
		ahead := time.Until(settings.Clock)
		p.ahead = &ahead
	}
	for pattern, handler := range settings.Stubs {
		p.Stub(pattern, handler)
	}
	b, owner := settings.Browser, t.Name()+"-"+rand.Text()
	var err error
	if b == nil {
		b, err = shared(p.ctx, cmp.Or(settings.Provider, os.Getenv("BROWSERTEST_PROVIDER"), builtin.Names()[0]))
	}
	if err == nil {
		p.session, err = b.Session(p.ctx, owner, p.wire(settings.Session))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		t.Helper()
		if t.Failed() {
			if path, err := p.saveTrace(); err != nil {
				t.Logf("The trace was not saved: %v", err)
			} else {
				t.Logf("Saved the trace: %s", path)
			}
		}
		if err := b.Release(p.ctx, owner); err != nil {
			t.Error(err)
		}
	})
	if err := errors.Join(p.engine().Watch(p.ctx, p.onCall), p.setClock()); err != nil {
		t.Fatal(err)
	}
	p.Goto(url)
	return p
}

var (
	mu       sync.Mutex
	browsers = map[string]browser.Browser{} // by provider
)

func shared(ctx context.Context, provider string) (browser.Browser, error) {
	mu.Lock()
	defer mu.Unlock()
	if b := browsers[provider]; b != nil {
		return b, nil
	}
	b, err := browser.Open(ctx, browser.Config{
		Provider: provider, Executable: os.Getenv("BROWSERTEST_EXECUTABLE"),
		Headed: isSet("BROWSERTEST_HEADED"), NoSandbox: isSet("BROWSERTEST_NO_SANDBOX"),
		AllowEvaluate: true, UploadDirs: []string{".", cmp.Or(os.Getenv("GOTMPDIR"), os.TempDir())},
		DownloadDir: filepath.Join(artifactDir(), "downloads"),
	}, builtin.Providers...)
	if err == nil {
		browsers[provider] = b
	}
	return b, err
}

// Main runs a package's tests, closes the shared browser and exits:
//
//	func TestMain(m *testing.M) { browsertest.Main(m) }
//
// It is optional. Without it the browser still exits with the tests, and the
// next run removes its temporary profile.
func Main(m *testing.M) {
	status := m.Run()
	mu.Lock()
	var err error
	for _, b := range browsers {
		err = errors.Join(err, b.Close())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "browsertest:", err)
		status = 1
	}
	os.Exit(status)
}

func isSet(variable string) bool {
	value := os.Getenv(variable)
	return value != "" && value != "0" && value != "false"
}

func artifactDir() string { return cmp.Or(os.Getenv("BROWSERTEST_ARTIFACTS"), result.Dir) }
