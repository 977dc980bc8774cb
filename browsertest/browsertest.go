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
//	BROWSERTEST_ARTIFACTS   the folder for failures and downloads, but for go test -artifacts; by default .ai/playwright
//	BROWSERTEST_UPDATE      if set, write golden files in place of comparing them
//	BROWSERTEST_PATIENCE    a factor for every time limit, such as 3 on a slow machine
package browsertest

import (
	"cmp"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/browser/browser"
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
	// Timeout is how long a locator or an assertion retries, and how long an action waits for its element to be usable.
	// The default is 5 s. A page gets at least 30 s to load, unless Session.NavigationTimeout says otherwise.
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
	return companyOf(t).visit(t, "", url, *cmp.Or(opts, &Options{}))
}
