package trace_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser/internal/trace"
)

// written adds a session with the steps to a trace, and returns the whole page.
func written(t *testing.T, path, title string, steps ...trace.Step) string {
	t.Helper()
	file, err := trace.Create(path, title)
	for i := 0; err == nil && i < len(steps); i++ {
		err = file.Add(steps[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(path)
	return string(page)
}

func TestEachSessionAddsItsStepsToOnePrivatePage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "trace.html")
	first := written(t, path, "First", trace.Step{Name: "reload", Took: 42 * time.Millisecond, PNG: []byte("png")}, trace.Step{Name: "back", Failed: true})
	page := written(t, path, "Second", trace.Step{Name: "forward"})
	for part, want := range map[string]int{
		"<!doctype": 1, "<h1>": 2, "1. reload": 1, "42 ms": 1, `src="data:image/png;base64,cG5n"`: 1, "2. back: failed": 1, `class="failed" open`: 1, "1. forward": 1,
	} {
		if got := strings.Count(page, part); got != want {
			t.Errorf("%q is there %d times, want %d", part, got, want)
		}
	}
	if info, _ := os.Stat(path); !strings.HasPrefix(page, first) || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the first session was changed, or the mode is %o", info.Mode().Perm())
	}
}

func TestTextStaysTextAndURLsLoseTheirPasswords(t *testing.T) {
	const markup, url = "</pre><script>x</script>", " http://kim:hush@a.test/"
	lines := []string{markup + url}
	page := written(t, filepath.Join(t.TempDir(), "trace.html"), markup,
		trace.Step{Name: markup, Source: markup, Result: markup + url, Code: markup + url, Console: lines, Requests: lines})
	if strings.Contains(page, "<script>") || strings.Count(page, "&lt;script&gt;") != 7 || strings.Count(page, "kim:@a.test") != 4 || lines[0] != markup+url {
		t.Error(page)
	}
}

func TestAFolderIsNoTrace(t *testing.T) {
	if _, err := trace.Create(t.TempDir(), ""); err == nil {
		t.Error("there was no error")
	}
}
