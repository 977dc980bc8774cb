package locator_test

import (
	"strings"
	"testing"

	"github.com/browser/browser/internal/locator"
)

func TestALocatorsRules(t *testing.T) {
	// Each element is its text. Those with a colon are rows.
	parents := map[string]string{"Save": "Assam: Save", "Save all": "Bancha: Save all", "ΟΔΟΣ": "Bancha: Save all"}
	elements := []string{"Assam: Save", "Save", "Bancha: Save all", "Save all", "ΟΔΟΣ"}
	text := func(p locator.Pattern) locator.Step { return locator.Step{Kind: locator.Text, Text: p} }
	rows := locator.Step{Kind: locator.Role, Role: "row"}
	for _, c := range []struct {
		path locator.Path
		want string
	}{
		{locator.Path{text(" Save ")}, "Save"},
		{locator.Path{text("save")}, "Save|Save all"},
		{locator.Path{text("οδος")}, "ΟΔΟΣ"},
		{locator.Path{text(locator.Exact("save"))}, ""},
		{locator.Path{text(locator.Regexp(`^\w+: `)), {Kind: locator.Last}}, "Bancha: Save all"},
		{locator.Path{rows, {Kind: locator.HasText, Text: "bancha"}, text("Save")}, "Save all"},
		{locator.Path{rows, {Kind: locator.Has, Inner: locator.Path{text(locator.Exact("Save"))}}}, "Assam: Save"},
		{locator.Path{rows, {Kind: locator.Nth, Index: 2}, text("Save")}, ""},
	} {
		page := locator.Page[string]{Offers: map[*locator.Step][]locator.Offer[string]{}, Parents: parents}
		for _, search := range c.path.Searches() {
			for _, e := range elements {
				offer := locator.Offer[string]{Element: e, Name: e}
				if search.NeedsContent {
					offer.Contents = []string{e}
				}
				if search.Kind == locator.Text || strings.Contains(e, ":") {
					page.Offers[search.Step] = append(page.Offers[search.Step], offer)
				}
			}
		}
		if got := strings.Join(page.Follow(c.path), "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.path, got, c.want)
		}
	}
	if err := (locator.Path{rows, {Kind: locator.Has, Inner: locator.Path{text(locator.Regexp("("))}}}).Check(); err == nil {
		t.Error("a wrong expression has passed")
	}
}
