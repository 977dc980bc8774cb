package notes_test

import (
	"strings"
	"testing"

	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/notes"
)

func TestAFloodKeepsItsFirstAndLastNotes(t *testing.T) {
	l := notes.New(line.Clip)
	for i := range 20 {
		l.Addf("%d", i)
		l.Addf("%d", i)
		l.AddConsoleError("tab", "bad\n"+strings.Repeat("!", i))
	}
	const want = `0 1 2 3 4 5 14 15 16 17 18 19 8 more notes were left out 20 new console errors; the first: "bad\n"`
	if got := strings.Join(l.Take(), " "); got != want || l.Take() != nil {
		t.Error(got)
	}
}

func TestATabsErrorsGoWithItsPage(t *testing.T) {
	l := notes.New(line.Clip)
	l.AddConsoleError("left", "old")
	l.AddConsoleError("other", "kept")
	l.DropConsoleErrors("left")
	l.AddConsoleError("left", "new")
	if got := strings.Join(l.Take(), " "); got != `2 new console errors; the first: "kept"` {
		t.Error(got)
	}
}
