package browsertest_test

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser/browsertest"
	"github.com/browser/browser/internal/testbrowser"
)

// plights are tests whose end only a process of their own can show.
var plights = map[string]func(*testing.T, page){
	"sleeps": func(*testing.T, page) { time.Sleep(time.Hour) },
	"waits":  func(_ *testing.T, p page) { p.Text("Never").WithTimeout(time.Hour).ExpectVisible() },
	"subtests": func(t *testing.T, p page) {
		t.Run("own", func(t *testing.T) { p.For(t).Text("Never").ExpectVisible() })
		t.Run("next", func(t *testing.T) { p.For(t).Text("Export").ExpectVisible() })
		t.Run("borrowed", func(*testing.T) { p.Text("Never").ExpectVisible() })
	},
	"users": func(_ *testing.T, p page) {
		p.Text("Export").Click()
		p.Step("Draft", func() { p.Label("Title").Fill("Assam") })
		p.NewUser("the editor", nil).Text("Never").ExpectVisible()
	},
	"streams": func(_ *testing.T, p page) {
		p.Stub("/feed", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}))
		p.Evaluate(nil, "new EventSource('/feed'); await new Promise((resolve) => setTimeout(resolve, 500))")
	},
}

// runAlone runs a test of this package in a process and a folder of its own.
func runAlone(t *testing.T, dir, name string, flags []string, env ...string) (string, error) {
	self, _ := filepath.Abs(os.Args[0])
	cmd := exec.CommandContext(t.Context(), self, append(flags, "-test.run", "^"+name+"$")...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), append([]string{"BROWSERTEST_UPDATE=", "BROWSERTEST_ARTIFACTS=", "BROWSERTEST_PATIENCE="}, env...)...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestGosConventions(t *testing.T) {
	testbrowser.Need(t)
	if plight := plights[os.Getenv("PLIGHT")]; plight != nil {
		app := html(`<a href="data:,tea" download=order.txt>Export</a><input aria-label=Title>`)
		plight(t, browsertest.Serve(t, app, &browsertest.Options{Timeout: 100 * time.Millisecond}))
		return
	}
	for name, c := range map[string]struct {
		plight, flag, env string
		says              string
		files             map[string]string // a text of each, by a pattern of its path
	}{
		"a trace comes before -timeout":  {"sleeps", "-test.timeout=8s", "", `(?s)is near go test's -timeout. Saved the trace.*panic: test timed out`, map[string]string{".ai/*/trace-*": "-timeout: failed"}},
		"a wait ends before -timeout":    {"waits", "-test.timeout=8s", "", `since go test's -timeout is near`, map[string]string{".ai/*/trace-*": "Never"}},
		"a variable stretches limits":    {"users", "", "BROWSERTEST_PATIENCE=2.5", `\(after 250ms\)`, nil},
		"a wrong factor is refused":      {"users", "", "BROWSERTEST_PATIENCE=3x", `BROWSERTEST_PATIENCE is "3x"`, nil},
		"a stream that is lost is named": {"streams", "", "", `the stub for /feed cannot stream`, nil},
		"a subtest fails by itself":      {"subtests", "-test.v", "", `(?s)RUN +\S+/borrowed.*use page.For\(t\).*FAIL: \S+/own.*PASS: \S+/next`, nil},
		"traces are named, and kept by -artifacts": {"users", "-test.artifacts", "", `Saved the trace of the editor`, map[string]string{
			"_artifacts/*/downloads/order.txt": "tea", "_artifacts/*/screenshot-*": "PNG", "_artifacts/*/trace-*-the-editor-*": "<h1>TestGosConventions: the editor",
			"_artifacts/*/trace-*-user-1-*": "[Draft] fill textbox &#34;Title&#34; with &#34;Assam&#34;",
		}},
	} {
		// Go 1.25 has no -artifacts.
		if option, _, _ := strings.Cut(c.flag, "="); option != "" && flag.Lookup(option[1:]) == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			output, err := runAlone(t, dir, "TestGosConventions", strings.Fields(c.flag), "PLIGHT="+c.plight, c.env)
			if err == nil || !regexp.MustCompile(c.says).MatchString(output) {
				t.Fatalf("want a failure with %s; got %v\n%s", c.says, err, output)
			}
			for pattern, want := range c.files {
				paths, _ := filepath.Glob(filepath.Join(dir, pattern))
				if text, _ := os.ReadFile(append(paths, "")[0]); !strings.Contains(string(text), want) {
					t.Errorf("no %s has %q, after\n%s", pattern, want, output)
				}
			}
		})
	}
}

func TestEveryMethodIsTried(t *testing.T) {
	var source []byte
	paths, _ := filepath.Glob("*_test.go")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		source = append(source, text...)
	}
	for _, kind := range []reflect.Type{reflect.TypeFor[page](), reflect.TypeFor[*browsertest.Locator]()} {
		for i := range kind.NumMethod() {
			if call := fmt.Sprintf(".%s(", kind.Method(i).Name); !strings.Contains(string(source), call) {
				t.Errorf("no test calls %v%s)", kind, call)
			}
		}
	}
}
