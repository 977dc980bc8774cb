package keys

import (
	"slices"
	"strings"
)

// browserShortcuts are the chords that a person's browser takes for itself, by what to do in their place.
// Control stands for Meta too.
var browserShortcuts = map[string]string{
	"reload":              "F5 Control+F5 Shift+F5 Control+r Control+Shift+R",
	"back":                "Alt+ArrowLeft Control+[",
	"forward":             "Alt+ArrowRight Control+]",
	"navigate":            "Control+l Alt+d F6 Alt+Home",
	"open_tab":            "Control+t Control+n Control+Shift+T Control+Shift+N",
	"close_tab":           "Control+w Control+F4",
	"switch_tab":          "Control+Tab Control+Shift+Tab Control+PageUp Control+PageDown",
	"find":                "Control+f Control+g F3",
	"pdf":                 "Control+p",
	"read":                "Control+s",
	"resize":              "F11 Control++ Control+= Control+- Control+0",
	"console and network": "F12 Control+Shift+I Control+Shift+J",
}

// ToolFor returns the tool that does what a chord would in a person's browser, or "" if the chord is the page's.
// On macOS, Control and Alt edit text.
func ToolFor(chord []string, mac bool) string {
	held, last := slices.Clone(chord[:len(chord)-1]), chord[len(chord)-1]
	for i, name := range held {
		if mac && (name == "Control" || name == "Alt") {
			return ""
		} else if name == "Meta" {
			held[i] = "Control"
		}
	}
	slices.Sort(held)
	written := strings.Join(append(held, last), "+")
	for tool, chords := range browserShortcuts {
		if slices.Contains(strings.Fields(chords), written) {
			return tool
		}
	}
	return ""
}
