package browser_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

const recordedShop = `<h1>Shop</h1><input aria-label=Key><input type=password aria-label=Word><p id=clock></p><div role=status id=said></div>
	<ul><li><p>#84b6eb</p>Assam <button>Remove</button><li><p>#ee0701</p>"); os.Exit(1) //` + "`" + ` <button>Remove</button></ul>
	<script>setInterval(() => clock.textContent = 'Visitors: ' + (Math.random() * 900 | 0), 20);
	document.querySelector('ul').onclick = (e) => { if (!window.deaf) { e.target.parentNode.remove(); said.innerHTML = '<p>Changed 2 minutes ago<p>Removed' } }</script>`

func TestARecordingIsATestThatPassesUntilTheAppBreaks(t *testing.T) {
	testbrowser.Any(t, func(t *testing.T, p provider.Provider) {
		ctx, site, path := t.Context(), testsite.New(t), filepath.Join(t.TempDir(), "errand_test.go")
		b := testbrowser.Open(t, p, browser.Config{Secrets: map[string]browser.Secret{"api-key": {Value: "k3y-value"}}})
		s, err := b.Session(ctx, "a", &browser.SessionOptions{Record: path, Dark: true})
		if err != nil {
			t.Fatal(err)
		}
		page, err := s.Navigate(ctx, site.Add("/", recordedShop))
		if err != nil {
			t.Fatal(err)
		}
		_, _ = s.Click(ctx, "e999")
		if _, err := s.Batch(ctx,
			browser.Step{Action: "fill", Ref: page.Ref("textbox", "Key"), Text: "{{secret:api-key}}"},
			browser.Step{Action: "fill", Ref: page.Ref("textbox", "Word"), Text: "Tr0ub4dor"},
			browser.Step{Action: "hover", Ref: page.Ref("textbox", "Word"), X: 3, Y: 3},
			browser.Step{Action: "click", Ref: page.Lines[len(page.Lines)-1].Ref},
		); err != nil {
			t.Fatal(err)
		}
		source, _ := os.ReadFile(path)
		for _, leak := range []string{"k3y-value", "Tr0ub4dor", "e999", "Visitors", "minutes", "Nth", "#ee"} {
			if strings.Contains(string(source), leak) {
				t.Errorf("%q is in\n%s", leak, source)
			}
		}
		run := func() ([]byte, error) {
			cmd := exec.CommandContext(ctx, "go", "test", "-count", "1", path)
			cmd.Env = append(os.Environ(), "API_KEY=another", "PASSWORD=word", "BROWSERTEST_PROVIDER="+p.Name(),
				"BROWSERTEST_EXECUTABLE="+testbrowser.Executable(t), "BROWSERTEST_ARTIFACTS="+t.TempDir())
			return cmd.CombinedOutput()
		}
		if output, err := run(); err != nil {
			t.Fatalf("%s\n%s", output, source)
		}
		site.Add("/", recordedShop+"<script>deaf = true</script>")
		if output, _ := run(); !strings.Contains(string(output), `Exact("Removed")`) {
			t.Errorf("%s\n%s", output, source)
		}

		// A later session adds its test, unless a person has edited the file.
		if s, err = b.Session(ctx, "b", &browser.SessionOptions{Record: path}); err == nil {
			_, err = s.Navigate(ctx, site.URL)
		}
		source, _ = os.ReadFile(path)
		if err != nil || !strings.Contains(string(source), "func TestErrand(") || !strings.Contains(string(source), "func TestErrand2(") {
			t.Errorf("%v\n%s", err, source)
		}
		_ = os.WriteFile(path, append(source, "// Mine.\n"...), 0o600)
		if _, err := b.Session(ctx, "c", &browser.SessionOptions{Record: path}); !errors.Is(err, browser.ErrSaveFailed) {
			t.Errorf("got %v", err)
		}
	})
}
