package widgets

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
)

var controlRoles = strings.Fields("button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem")

// Chromium's own names for what ARIA has no role for.
var ariaRoles = map[string]string{"DisclosureTriangle": "button", "DisclosureTriangleGrouped": "button", "Date": "textbox", "MenuListOption": "option"}

// control returns a role and name without what no model can read: spacing, and icon fonts' characters.
func control(role, name string) string {
	return fmt.Sprintf("%s %q", role, strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200b' || unicode.Is(unicode.Co, r)
	}), " "))
}

// govukPages serves each component's fixtures, and returns their paths.
func govukPages(t *testing.T, mux *http.ServeMux) (paths []string) {
	t.Helper()
	const dist = "/node_modules/govuk-frontend/dist/govuk"
	files, _ := filepath.Glob(os.Getenv("WIDGETS") + dist + "/components/*/fixtures.json")
	for _, file := range files {
		var component struct {
			Component string
			Fixtures  []struct{ HTML string }
		}
		data, _ := os.ReadFile(file)
		if err := json.Unmarshal(data, &component); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, "/govuk/"+component.Component)
		mux.HandleFunc(paths[len(paths)-1], func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `<!doctype html><meta charset=utf-8><link rel=stylesheet href="/lib`+dist+`/govuk-frontend.min.css">`)
			for i, fixture := range component.Fixtures {
				// Fixtures reuse their IDs.
				prefix := fmt.Sprintf(`="f%d-`, i)
				_, _ = io.WriteString(w, strings.NewReplacer(` id="`, " id"+prefix, ` for="`, " for"+prefix, `labelledby="`, "labelledby"+prefix).Replace("<div>"+fixture.HTML+"</div>"))
			}
		})
	}
	return paths
}

func chromiumsControls(ctx context.Context, t *testing.T, url string) map[string]int {
	t.Helper()
	// Chromium's tree has no way to say that the page has settled.
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url), chromedp.Sleep(map[bool]time.Duration{true: 2 * time.Second}[strings.HasSuffix(url, ".html")])); err != nil {
		t.Fatal(err)
	}
	tree, err := chromedp.Call(ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		t.Fatal(err)
	}
	controls := map[string]int{}
	for _, node := range tree.Nodes {
		var role, name string
		if node.Ignored || node.Role == nil || node.Name == nil || json.Unmarshal(node.Role.Value, &role) != nil {
			continue
		}
		_ = json.Unmarshal(node.Name.Value, &name)
		if aria := ariaRoles[role]; aria != "" {
			role = aria
		}
		if slices.Contains(controlRoles, role) {
			controls[control(role, name)]++
		}
	}
	return controls
}

func TestRolesAndNamesAgreeWithChromium(t *testing.T) {
	mux, url := serve(t)
	paths := govukPages(t, mux)
	for _, name := range slices.Sorted(maps.Keys(errands)) {
		paths = append(paths, "/"+name+".html")
	}
	executable := testbrowser.Executable(t)
	s, err := testbrowser.Open(t, testbrowser.Providers[0], browser.Config{Executable: executable}).Session(t.Context(), "ours", nil)
	if err != nil {
		t.Fatal(err)
	}
	reference, stop := chromedp.NewContext(context.WithoutCancel(t.Context()), chromedp.WithAllocatorOptions(chromedp.ExecPath(executable)))
	defer stop()

	total, missed, extra := 0, 0, 0
	for _, path := range paths {
		_, err := s.Navigate(t.Context(), url+path)
		view, failure := s.Snapshot(t.Context(), &browser.SnapshotOptions{MaxChars: math.MaxInt32})
		if err != nil || failure != nil {
			t.Fatal(err, failure)
		}
		balance := chromiumsControls(reference, t, url+path)
		for _, count := range balance {
			total += count
		}
		for _, l := range view.Lines {
			if slices.Contains(controlRoles, l.Role) {
				balance[control(l.Role, l.Name)]--
			}
		}
		for name, count := range balance {
			if missed, extra = missed+max(0, count), extra+max(0, -count); count != 0 {
				t.Logf("%s: Chromium has %+d of %s", path, count, name)
			}
		}
	}
	t.Logf("on %d pages, %d of Chromium's %d controls agree; we have %d that it has not", len(paths), total-missed, total, extra)
	if total == 0 || 100*max(missed, extra) > total {
		t.Error("fewer than 99% agree")
	}
}
