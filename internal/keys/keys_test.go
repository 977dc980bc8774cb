package keys

import (
	"slices"
	"strings"
	"testing"
)

func TestParseChord(t *testing.T) {
	for chord, want := range map[string]string{
		"enter": "Enter", "Ctrl + A": "Control a", "shift+1": "Shift !", "Control++": "Control +", "+": "+", "cmd+Shift+z": "Meta Shift Z", "é": "é",
		"Control+KeyA": "Control a", "Shift+Digit7": "Shift &", "numpadenter": "NumpadEnter", "ShiftRight+a": "ShiftRight A", "AltLeft+Slash": "Alt /", "Space": " ",
		"": "", "Numpad1+a": "", "hello": "", "a+b": "", "Control+": "", "Control+é": "", "Alt+Alt+a": "", "\n": "",
	} {
		if keys, err := ParseChord(chord); strings.Join(keys, " ") != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", chord, keys, err)
		}
	}
}

func TestToolFor(t *testing.T) {
	for _, c := range []struct {
		chord string
		mac   bool
		want  string
	}{{"F5", false, "reload"}, {"shift+ctrl+r", false, "reload"}, {"Meta+r", true, "reload"}, {"Alt+Left", false, "back"}, {"Alt+Left", true, ""}, {"Control+a", false, ""}} {
		if chord, err := ParseChord(c.chord); err != nil || ToolFor(chord, c.mac) != c.want {
			t.Errorf("%+v: got %q, %v", c, ToolFor(chord, c.mac), err)
		}
	}
}

func FuzzParseChord(f *testing.F) {
	f.Add("ctrl+shift++")
	f.Fuzz(func(t *testing.T, chord string) {
		if keys, err := ParseChord(chord); err == nil {
			if again, err := ParseChord(strings.Join(keys, "+")); !slices.Equal(again, keys) {
				t.Fatalf("%q gives %q, and that %q, %v", chord, keys, again, err)
			}
		}
	})
}
