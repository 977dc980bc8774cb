package browser_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

func TestProvidersGiveTheSameBytes(t *testing.T) {
	site := testsite.New(t)
	site.Add("/frame", `<label>Card <input value=42></label>`)
	url := site.Add("/", `<h1>All sorts</h1><input aria-label=Name><button onclick="alert('hi'); console.error({a: 1}, new Map, [[1]]); missing()">Go</button>
		<iframe src="{{other}}/frame"></iframe><img src=/none.png><a href=/frame target=_blank>New</a><details open><summary>More</summary>Text</details>
		<p><script>document.write([navigator.userAgent, navigator.language, navigator.webdriver, screen.width, screen.orientation.type, matchMedia('(hover:hover)').matches])</script>
		<script>for (let i = 0; i < 900; i++) document.write('<p>Row <a href=#' + i + '>' + i + '</a>')</script>`)

	testbrowser.EachBuild(t, func(t *testing.T, executable string) {
		var transcripts []string
		for _, p := range testbrowser.Providers {
			ctx, s := t.Context(), session(t, testbrowser.Open(t, p, browser.Config{Executable: executable}), "a")
			page := must(s.Navigate(ctx, url))(t)
			transcripts = append(transcripts, fmt.Sprintln(page,
				must(s.Type(ctx, page.Ref("textbox", "Name"), "Kim"))(t),
				must(s.Click(ctx, page.Ref("button", "Go")))(t),
				string(must(json.Marshal(must(s.Measure(ctx, []string{"h1", "input", "p"}))(t)))(t)),
				must(s.Scroll(ctx, "", browser.Down, 9000))(t),
				must(s.Read(ctx, ""))(t),
				must(s.Click(ctx, page.Ref("link", "New")))(t),
			))
		}
		a, b := strings.Split(transcripts[0], "\n"), strings.Split(transcripts[1], "\n")
		for i := range a {
			if i == len(b) || a[i] != b[i] {
				t.Fatalf("line %d differs:\n%s\n%s", i, a[i], b[min(i, len(b)-1)])
			}
		}
	})
}

func TestLoginStateMovesBetweenProviders(t *testing.T) {
	site := testsite.New(t)
	login := site.Add("/login", `<script>document.cookie = 'id=7'; localStorage.user = 'Kïm'</script>`)
	home := site.Add("/", `<script>document.write(document.cookie + ' ' + localStorage.user)</script>`)
	var browsers []browser.Browser
	for _, p := range builtin.Providers {
		browsers = append(browsers, testbrowser.Open(t, p, browser.Config{}))
	}
	for i, b := range browsers {
		s, path := session(t, b, "saver"), filepath.Join(t.TempDir(), "state.json")
		must(s.Navigate(t.Context(), login))(t)
		if err := must(s.State(t.Context()))(t).WriteFile(path); err != nil {
			t.Fatal(err)
		}
		if mode := must(os.Stat(path))(t).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("the file has mode %o", mode)
		}
		other := must(browsers[(i+1)%len(browsers)].Session(t.Context(), "opener", &browser.SessionOptions{State: must(browser.ReadState(path))(t)}))(t)
		wantText(t, must(other.Navigate(t.Context(), home))(t).String(), `"id=7 Kïm"`)
	}
}

// What users have stored must open in every release, so these files never change.
func TestStoredLoginStateOpensWhole(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		b := testbrowser.Open(t, p, browser.Config{})
		for _, path := range []string{"testdata/state-v1.json", "testdata/state-indexeddb-v1.json"} {
			s := must(b.Session(t.Context(), path, &browser.SessionOptions{State: must(browser.ReadState(path))(t)}))(t)
			again := filepath.Join(t.TempDir(), "state.json")
			must(0, must(s.State(t.Context()))(t).WriteFile(again))(t)
			if got, want := string(must(os.ReadFile(again))(t)), string(must(os.ReadFile(path))(t)); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
	})
	for says, content := range map[string]string{"neither": `{}`, "invalid": `cookies`, "IndexedDB": `{"origins":[{"indexedDB":[{}]}]}`} {
		bad := filepath.Join(t.TempDir(), "state.json")
		must(0, os.WriteFile(bad, []byte(content), 0o600))(t)
		wantError(t, errOf(browser.ReadState(bad)), browser.ErrInvalidArgument, says)
	}
}

func TestDiffDialogPolicyAndTrace(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		ctx, site, path := t.Context(), testsite.New(t), filepath.Join(t.TempDir(), "trace.html")
		b := testbrowser.Open(t, p, browser.Config{Diff: true, Dialogs: browser.AcceptDialogs})
		s := must(b.Session(ctx, "<i>a</i>", &browser.SessionOptions{Trace: path}))(t)
		page := must(s.Navigate(ctx, site.Add("/", `<main><p id=o>&lt;script>x&lt;/script></p><button onclick="o.textContent = confirm('Sure?')">Go</button>`+strings.Repeat("<p>Filler</p>", 20))))(t)
		page = must(s.Click(ctx, page.Ref("button", "Go")))(t)
		wantText(t, page.String(), "was accepted", "(+1 -1):\n  main\n-   text \"<script>x</script>\"\n+   text \"true\"")
		wantError(t, errOf(s.Click(ctx, "e9")), browser.ErrRefNotFound)

		viewer := session(t, b, "viewer")
		steps := must(viewer.Navigate(ctx, site.Add("/trace.html", string(must(os.ReadFile(path))(t)))))(t)
		must(viewer.Click(ctx, steps.Lines[1].Ref))(t) // opens the first
		wantText(t, must(viewer.Read(ctx, ""))(t), "Session &lt;i&gt;a", `click button "Go"`, "<script>x</script>", "failed", "REF_NOT_FOUND", "![The page]")
	})
}
