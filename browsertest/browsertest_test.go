package browsertest_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser/browsertest"
	"github.com/browser/browser/internal/testbrowser"
)

// TestFailures sees the exit code.
func TestMain(m *testing.M) { os.Exit(browsertest.Run(m)) }

func html(body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html>"+body+r.PathValue("id"))
	})
}

var app = html(`<h1 style="color:#f00">Tasks</h1><label>Task <input onkeydown="if (event.key === 'Enter') setTimeout(() => tasks.insertAdjacentHTML('beforeend', '<li>' + this.value), 1200)"></label>
	<ul id=tasks><li>First</ul><button onclick="location.hash = 'saved'; this.disabled = true">Save draft</button><button onclick="console.error('oops')">Save all</button>
	<input type=password aria-label=Word><p hidden>Gone</p><p id=api></p><script>fetch('/api/7').then((r) => r.text()).then((x) => api.textContent = x.slice(-9))</script>`)

func Example() {
	test := func(t *testing.T) {
		page := browsertest.Serve(t, app, nil)
		page.Label("Task").Fill("Water the ferns")
		page.Press("Enter")
		page.Role("listitem", "").ExpectCount(2)
	}
	_ = test // in a test file, this is func TestTasks(t *testing.T)
}

func TestAssertionsRetry(t *testing.T) {
	testbrowser.Need(t)
	for _, provider := range []string{"chromedp", "playwright"} {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			page := browsertest.Serve(t, app, &browsertest.Options{Provider: provider, Stubs: map[string]http.Handler{"GET /api/{id}": html("stubbed ")}})
			page.CSS("#api").ExpectText("stubbed 7")
			page.Label("task").Type("Second")
			page.Label("Task").ExpectValue("Second")
			page.Label("Task").Press("Enter")
			page.Role("listitem", "").ExpectCount(2) // the page takes longer than an action waits
			page.Role("listitem", "").Nth(1).ExpectText("Second")
			page.Text("Gone").ExpectHidden()
			page.Role("heading", "Tasks").ExpectStyle("color", "rgb(255, 0, 0)")
			page.Role("button", "draft").Click()
			page.Role("button", "draft").ExpectState("disabled", true)
			page.ExpectURL("/#saved")
			page.Text("Save all").Click()
			page.ExpectNoConsoleErrors("oops")
		})
	}
}

// failing are tests that must fail, each at its own line, with a message.
var failing = map[string]struct {
	test func(*browsertest.Page)
	says string
}{
	"typo":     {func(p *browsertest.Page) { p.Role("button", "Safe draft").Click() }, `(?s)nothing matches.*nearest matches:\s+- button "Save draft".*heading "Tasks"`},
	"several":  {func(p *browsertest.Page) { p.Role("button", "Save").Click() }, `2 elements match.*\s+0: button "Save draft"\s+1: button "Save all"`},
	"text":     {func(p *browsertest.Page) { p.CSS("h1").ExpectText("Jobs") }, `CSS\("h1"\): the text is "Tasks", want "Jobs"`},
	"state":    {func(p *browsertest.Page) { p.CSS("h1").ExpectState("chekced", false) }, `"chekced" is none of`},
	"console":  {func(p *browsertest.Page) { p.Text("Save all").Click(); p.ExpectNoConsoleErrors() }, `has errors: \["oops"\]`},
	"snapshot": {func(p *browsertest.Page) { p.Label("Task").Fill("x"); p.ExpectSnapshot("app") }, `(?s)BROWSERTEST_UPDATE=1.*-- textbox "Task"\s+\+- textbox "Task" \[value="x"\]`},
	"picture":  {func(p *browsertest.Page) { p.Label("Task").Fill("WWWWWW"); p.ExpectScreenshot("app", 0) }, `(?s)of the pixels differ.*Saved the diff`},
	"role":     {func(p *browsertest.Page) { p.Role("buton", "").ExpectHidden() }, `there is no role "buton"`},
	"exact":    {func(p *browsertest.Page) { p.CSS("h1").ExpectText(browsertest.Exact("Task")) }, `is "Tasks", want Exact\("Task"\)`},
	"not":      {func(p *browsertest.Page) { p.CSS("h1").Not().ExpectText("Task") }, `want not "Task" in it`},
	"regexp":   {func(p *browsertest.Page) { p.Text(browsertest.Regexp("(")).ExpectHidden() }, `missing closing`},
	"password": {func(p *browsertest.Page) { p.Label("Word").Press("¶"); p.CSS("h1").ExpectCount(2) }, `want 2 of them`},
	"nowhere":  {func(p *browsertest.Page) { p.Label("Pass phrase").Fill("¶") }, `nothing matches`},
	"golden":   {func(p *browsertest.Page) { p.ExpectSnapshot("none") }, `BROWSERTEST_UPDATE=1`},
}

// TestVictim is run by TestFailures, in a process and folder of its own.
func TestVictim(t *testing.T) {
	testbrowser.Need(t)
	page := browsertest.Serve(t, app, &browsertest.Options{Timeout: 200 * time.Millisecond})
	if name := os.Getenv("VICTIM"); name == "" {
		page.CSS("h1").ExpectVisible()
	} else if c, ok := failing[name]; ok {
		c.test(page)
	} else {
		page.ExpectSnapshot("app")
		page.ExpectScreenshot("app", 0)
	}
}

func TestFailures(t *testing.T) {
	testbrowser.Need(t)
	dir := t.TempDir()
	run := func(env ...string) (string, error) { return runAlone(t, dir, "TestVictim", nil, env...) }
	for _, env := range []string{"BROWSERTEST_UPDATE=1", "BROWSERTEST_PROVIDER=playwright"} {
		if output, err := run("VICTIM=goldens", env); err != nil {
			t.Fatalf("%s: %v\n%s", env, err, output)
		}
	}
	source, _ := os.ReadFile("browsertest_test.go")
	for name, c := range failing {
		before, _, _ := strings.Cut(string(source), fmt.Sprintf("\t%q:", name))
		place := fmt.Sprintf("browsertest_test.go:%d: ", 1+strings.Count(before, "\n"))
		output, err := run("VICTIM=" + name)
		saved := regexp.MustCompile(`Saved the (?:screenshot|console|trace): (.*)`).FindAllStringSubmatch(output, -1)
		if err == nil || !strings.Contains(output, place) || !regexp.MustCompile(c.says).MatchString(output) || len(saved) != 3 {
			t.Fatalf("%s: want a failure at %s with %s; got %v\n%s", name, place, c.says, err, output)
		}
		trace, _ := os.ReadFile(saved[2][1])
		if page := string(trace); strings.Count(page, `class="failed" open`) != 1 || strings.Count(page, "<img ") < 2 || !strings.Contains(page, strings.TrimSuffix(place, ": ")) {
			t.Errorf("%s: the trace lacks its failing step, its line or a picture", name)
		}
		if strings.Contains(string(trace), "¶") || name == "text" && !strings.Contains(string(trace), ".ExpectText(") {
			t.Errorf("%s: the trace has a password, or lacks a line of the test that has none", name)
		}
		for _, file := range saved {
			if _, err := os.Stat(file[1]); err != nil {
				t.Error(err)
			}
		}
	}
}
