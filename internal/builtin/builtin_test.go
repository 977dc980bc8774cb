package builtin_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/provider"
)

func TestTheDocsHaveTheTableOfAbilities(t *testing.T) {
	table := "| It can | " + strings.Join(builtin.Names(), " | ") + " |\n|---" + strings.Repeat("|---", len(builtin.Providers)) + "|\n"
	for _, ability := range provider.Abilities() {
		table += "| " + string(ability) + " |"
		for _, p := range builtin.Providers {
			switch {
			case slices.Contains(browser.Config{}.Gaps(p), ability):
				table += " No |"
			case slices.Contains(browser.Config{Remote: &browser.Remote{}}.Gaps(p), ability):
				table += " Not remotely |"
			default:
				table += " Yes |"
			}
		}
		table += "\n"
	}
	if docs, err := os.ReadFile("../../docs/providers.md"); !strings.Contains(strings.ReplaceAll(string(docs), "\r", ""), table) {
		t.Errorf("docs/providers.md lacks this table (%v):\n%s", err, table)
	}
}

func TestAMissingBrowserIsTheSameErrorWithEach(t *testing.T) {
	for _, p := range builtin.Providers {
		if _, err := browser.Open(t.Context(), browser.Config{Executable: "./none"}, p); browser.CodeOf(err) != "NO_BROWSER" {
			t.Errorf("%s: %v", p.Name(), err)
		}
	}
}
