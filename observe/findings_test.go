package observe

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser"
)

func TestASummaryNamesWhatIsWrong(t *testing.T) {
	ratio := 3.5
	grey := func(size string) browser.Measurement {
		return browser.Measurement{Contrast: browser.Contrast{Ratio: &ratio}, Computed: map[string]string{"font-size": size}}
	}
	type results = map[string]browser.Measurement
	wide := browser.Measurement{OverflowsX: true}
	for want, all := range map[string][]Measurements{
		"": {{Results: results{"h1": grey("24px"), "nav": {Hidden: true, ClippedText: true}, ".none": {}}}},
		"; overflow: html at 360 px; clipped text: b at 720 px; low contrast: p (3.5:1) at 360 and 720 px": {
			{Width: 360, Results: results{"html": wide, "p": grey("16px")}},
			{Width: 720, Results: results{"b": {ClippedText: true}, "p": grey("16px")}},
		},
		"; overflow: a at 240 px, b at 240 px, c at 240 px, d at 240 px, e at 240 px, and 1 more": {
			{Width: 240, Results: results{"a": wide, "b": wide, "c": wide, "d": wide, "e": wide, "f": wide}},
		},
	} {
		if got := describeFindings(all); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestAReportShowsEachReadBeforeAndAfter(t *testing.T) {
	dir := t.TempDir()
	artifact := `{"target": "https://shop.test/", "actions": ["click:#add"],
		"before": {"#n": {"found": true, "text": "0 items"}, "h1": {"found": true, "text": "Tea"}, "#toast": {}},
		"after": {"#n": {"found": true, "text": "<b>1"}, "h1": {"found": true, "text": "Tea"}, "#toast": {"found": true, "text": "Added"}}}`
	if err := os.WriteFile(filepath.Join(dir, "interact-shop-test-1.json"), []byte(artifact), 0o600); err != nil {
		t.Fatal(err)
	}
	outcome := Report(dir, dir)
	if outcome.Err != nil {
		t.Fatal(outcome)
	}
	page, _ := os.ReadFile(outcome.Artifacts[0])
	for _, want := range []string{"<td>0 items<td><mark>&lt;b&gt;1</mark>", "<td>Tea<td>Tea", "Nothing changed", "<i>Not found</i><td><mark>Added"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}
