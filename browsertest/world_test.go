package browsertest_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/browsertest"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/testbrowser"
)

// on runs a test of one page on each provider.
func on(t *testing.T, body string, opts browsertest.Options, test func(*testing.T, *browsertest.Page)) {
	testbrowser.Need(t)
	for _, provider := range builtin.Names() {
		t.Run(provider, func(t *testing.T) {
			opts.Provider = provider
			test(t, browsertest.Serve(t, html(body), &opts))
		})
	}
}

func TestFinding(t *testing.T) {
	on(t, `<title>Shop</title><table><tr data-testid=a><td>Assam<td><button onclick="said.textContent = 'first'">Delete</button>
		<tr><td>Assam Gold<td><a href=/gold>More</a><button onclick="said.textContent = 'second'">Delete account</button></table>
		<p id=said>13 items</p><input placeholder=Search><input type=password aria-label=Word value=hush>
		<iframe srcdoc="<button>Delete all</button>"></iframe>`, browsertest.Options{}, func(_ *testing.T, page *browsertest.Page) {
		rows, said := page.Role("row", ""), page.CSS("#said")
		said.Not().ExpectText(browsertest.Exact("3 items"))
		page.Text(browsertest.Regexp(`(?i)^\d+ ITEMS$`)).ExpectVisible()
		rows.HasText("gold").Role("button", browsertest.Exact("Delete")).ExpectHidden()
		rows.Has(page.Role("link", "")).Role("button", "").Click()
		said.ExpectText("second")
		page.TestID("a").Role("button", "").Click()
		said.ExpectText("first")
		page.Role("button", "").Last().ExpectText("Delete all")
		page.Role("button", "").Nth(2).ExpectText("Delete all")
		page.Role("link", "").ExpectAttribute("href", "/gold")
		page.Role("link", "").Not().ExpectAttribute("target", browsertest.Regexp(""))
		page.Label("Word").ExpectValue("hush")
		page.Label("Word").Not().ExpectValue("rush")
		page.Placeholder("search").Focus()
		page.Placeholder("search").ExpectFocus()
		page.Not().ExpectTitle("Shop!")
		page.Eventually(func() error {
			if len(rows.Texts()) != 2 {
				return errors.New("not two rows")
			}
			return nil
		})
	})
}

func TestAnActionGivesWhatItCaused(t *testing.T) {
	t.Setenv("BROWSERTEST_ARTIFACTS", t.TempDir())
	on(t, `<a href="data:,tea" download=order.txt>Export</a><button onclick="alert('Sold out')">Buy</button><button onclick="window.open()">Help</button><p role=status id=s></p>
		<button onclick="s.textContent = 'Copied'; setTimeout(() => s.textContent = '', 300)">Copy</button><button onclick="confirm('Sure?')">Erase</button>
		<button onclick="s.textContent = 'Saving'; setTimeout(() => s.textContent = 'Saved', 1000)">Save</button>`, browsertest.Options{}, func(t *testing.T, page *browsertest.Page) {
		var got []string
		page.Text("Export").Click()
		content, _ := os.ReadFile(page.Effects().Downloads[0].Path)
		got = append(got, string(content))
		_ = os.Remove(page.Effects().Downloads[0].Path)
		page.Text("Buy").Click()
		got = append(got, page.Effects().Dialogs[0].Message)
		page.Text("Copy").Click()
		got = append(got, page.Effects().Toasts...)
		page.Text("Erase").Click()
		got = append(got, page.Effects().OpenDialog.Message)
		page.AnswerDialog(false, "")
		page.Text("Save").AtOnce().Click()
		page.Role("status", "").ExpectText("Saving")
		page.Text("Help").Click()
		if all := strings.Join(got, ", "); all != "tea, Sold out, Copied, Sure?" || !page.Effects().NewTab {
			t.Errorf("got %s, %+v", all, page.Effects())
		}
	})
}

func TestAnActionThatHasSentInputIsNotTriedAgain(t *testing.T) {
	testbrowser.Need(t)
	t.Setenv("BROWSERTEST_ARTIFACTS", t.TempDir())
	var posts atomic.Int32
	lock := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { posts.Add(1) })
	failure := failureOf(t, func(t testing.TB) {
		redraws := html(`<p onclick="fetch('/lock', {method: 'POST'}); innerHTML += ''; document.activeElement.blur()"><input aria-label=Title>`)
		browsertest.Serve(t, redraws, &browsertest.Options{Stubs: map[string]http.Handler{"POST /lock": lock}}).Label("Title").Fill("Assam")
	})
	if posts.Load() != 1 || !strings.Contains(failure, "input may have been sent") {
		t.Errorf("%d POSTs, and the failure %q", posts.Load(), failure)
	}
}

// failureOf returns what a test is stopped with.
func failureOf(t *testing.T, test func(testing.TB)) string {
	stopped, done := &stoppable{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(stopped)
	}()
	<-done
	return stopped.failure
}

type stoppable struct {
	testing.TB
	failure string
}

func (s *stoppable) Error(args ...any) { s.failure += fmt.Sprint(args...) }

func (s *stoppable) Fatal(args ...any) {
	s.failure = fmt.Sprint(args...)
	runtime.Goexit()
}

func TestATestIsRecordedWhole(t *testing.T) {
	testbrowser.Need(t)
	path := filepath.Join(t.TempDir(), "errand_test.go")
	page := browsertest.Serve(t, html(`<input aria-label=Title><button>Save</button>`), &browsertest.Options{Session: browser.SessionOptions{Record: path}})
	page.Label("Title").Focus()
	page.Text("Save").AtOnce().Click()
	if source, _ := os.ReadFile(path); !strings.Contains(string(source), `"Title").Focus()`) || !strings.Contains(string(source), `"Save").AtOnce().Click()`) {
		t.Errorf("got\n%s", source)
	}
}

// Programs use locators as keys.
var _ map[browsertest.Locator]bool

func TestTheWorldIsTheTests(t *testing.T) {
	opts := browsertest.Options{TLS: true, Clock: time.Date(2031, 4, 9, 12, 0, 0, 0, time.UTC), Stubs: map[string]http.Handler{"/api": browsertest.Abort()}}
	on(t, `<p id=net></p><p id=day></p><p id=ticks>0</p><script>fetch('/api').catch(() => net.textContent = location.protocol + ' offline');
		day.textContent = new Date().toISOString(); setInterval(() => ticks.textContent++, 3600e3)</script>`, opts, func(_ *testing.T, page *browsertest.Page) {
		page.CSS("#net").ExpectText("https: offline")
		page.CSS("#day").ExpectText("2031-04-09T12:")
		page.Advance(48 * time.Hour)
		page.CSS("#ticks").ExpectText(browsertest.Exact("48"))
		page.Reload()
		page.CSS("#day").ExpectText("2031-04-11T12:")
		page.Not().ExpectStored("any", browsertest.Regexp(""))
	})
}

func TestALoginIsMadeOnce(t *testing.T) {
	var made atomic.Int32
	login := browsertest.NewLogin(func(page *browsertest.Page) {
		made.Add(1)
		page.Text("Sign in").Click()
	})
	on(t, `<button onclick="document.cookie = 'who=kim'; localStorage.token = 7">Sign in</button><script>document.title = document.cookie</script>`,
		browsertest.Options{Login: login}, func(_ *testing.T, page *browsertest.Page) {
			page.ExpectTitle("who=kim")
			page.ExpectStored("token", "7")
		})
	if made.Load() != 1 {
		t.Errorf("it was made %d times", made.Load())
	}
}

func TestGoldenFilesLeaveOutWhatIsMasked(t *testing.T) {
	t.Chdir(t.TempDir())
	on(t, `<h1>Outside</h1><main><p>Order <span id=n style="display:inline-block;width:200px"></span></p><ul id=l style="height:99px"></ul></main>
		<script>n.textContent = location.search ? 20817 : 46; l.innerHTML = '<li>x<li><a href=/>y</a>'.repeat(1 + !!location.search)</script>`, browsertest.Options{}, func(t *testing.T, page *browsertest.Page) {
		for _, update := range []string{"1", ""} {
			t.Setenv("BROWSERTEST_UPDATE", update)
			page.Role("main", "").ExpectSnapshot("order", page.CSS("#n"), page.CSS("#l"))
			page.Role("main", "").ExpectScreenshot("order", 0, page.CSS("#n"), page.CSS("#l"))
			page.Goto("/?again")
		}
		if got, _ := os.ReadFile("testdata/order.snapshot"); string(got) != "- main\n  - text \"Order ***\"\n  - list \"***\"\n" {
			t.Errorf("got\n%s", got)
		}
	})
}
