package browsertest_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser/browsertest"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/testbrowser"
)

type page = *browsertest.Page

// A trial is a few lines of a test, on a page of their own. Together they are the table of docs/testing.md.
type trial struct {
	ours func(page)
	// fails is in the message with which ours fails. It is empty if ours passes.
	fails string
	// theirs is the same for Playwright Test, and may be empty. It ends as ours does, unless it starts with differs.
	theirs string
}

const differs = "/* differs */ "

// A sheet is a page with its trials.
type sheet struct {
	name, html string
	trials     []trial
}

var sheets = [][]sheet{findingSheets, actingSheets, expectingSheets, worldSheets}

func (s sheet) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", html(`<script>const say = (text) => { out.textContent = text }, later = (f) => setTimeout(f, 1300)</script>`+s.html+`<p id=out></p>`))
	mux.Handle("/other", html(`<title>Other</title><h1>Other</h1><button onclick="window.close()">Done</button>`))
	mux.Handle("/api", html(`real`))
	mux.Handle("/broken", http.NotFoundHandler())
	return mux
}

func eachTrial(run func(name string, s sheet, tr trial)) {
	for _, group := range sheets {
		for _, s := range group {
			for i, tr := range s.trials {
				run(fmt.Sprint(s.name, " ", i+1), s, tr)
			}
		}
	}
}

// said is for the end of a trial of an action.
func said(p page, text string) { p.CSS("#out").ExpectText(browsertest.Exact(text)) }

func theySaid(text string) string {
	return fmt.Sprintf("; await expect(page.locator('#out')).toHaveText(%q)", text)
}

var tableClock = time.Date(2031, 4, 9, 12, 0, 0, 0, time.UTC)

func TestTheTable(t *testing.T) {
	testbrowser.Need(t)
	t.Setenv("BROWSERTEST_ARTIFACTS", t.TempDir())
	providers := []string{os.Getenv("BROWSERTEST_PROVIDER")}
	if testbrowser.WholeMatrix() {
		providers = builtin.Names()
	}
	for _, provider := range providers {
		t.Run(provider, func(t *testing.T) {
			eachTrial(func(name string, s sheet, tr trial) {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					tr.run(t, s, browsertest.Options{Provider: provider})
				})
			})
		})
	}
}

func (tr trial) run(t *testing.T, s sheet, opts browsertest.Options) {
	if tr.fails != "" {
		opts.Timeout = 100 * time.Millisecond
	}
	if strings.HasPrefix(s.name, "clock") {
		opts.Clock, opts.Session.TimeZone, opts.Session.Locale = tableClock, "UTC", "en-US"
	}
	failure := failureOf(t, func(t testing.TB) { tr.ours(browsertest.Serve(t, s.handler(), &opts)) })
	if (failure == "") != (tr.fails == "") || !strings.Contains(failure, tr.fails) {
		t.Errorf("want the failure %q, got: %s", tr.fails, failure)
	}
}

var upload = filepath.Join("testdata", "order.txt")
