package refs_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/refs"
)

func TestLookupWantsExactlyOneLineWithARef(t *testing.T) {
	line := func(role, name, ref string) refs.Line {
		return refs.Line{Element: refs.Element{Role: role, Name: name}, Ref: ref}
	}
	s := refs.Snapshot{Lines: []refs.Line{
		line("heading", "Pay", ""), line("button", "Pay", "e1"), line("button", "Pay later", "e2"), line("link", "More", "e3"), line("link", "More", "e4"),
	}}
	if ref, err := s.Lookup("button", "Pay"); ref != "e1" || err != nil {
		t.Errorf("got %q, %v", ref, err)
	}
	for _, c := range []struct {
		role, name, says string
		truncated        bool
	}{
		{"heading", "Pay", `no heading "Pay"`, false},
		{"button", "pay", `no button "pay"`, false},
		{"link", "More", "2 lines", false},
		{"link", "Help", "use Find", true},
	} {
		s.Truncated = c.truncated
		if ref, err := s.Lookup(c.role, c.name); ref != "" || !errors.Is(err, fault.RefNotFound) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s %q: got %q, %v", c.role, c.name, ref, err)
		}
	}
}
