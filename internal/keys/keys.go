// Package keys reads the names that people give to keys and chords.
package keys

import (
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
)

var modifierKeys = []string{"Alt", "Control", "Meta", "Shift"}

// keyNames maps what people call a key, in lower case, to its KeyboardEvent.key.
var keyNames = func() map[string]string {
	names := map[string]string{
		"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "controlormeta": "Control",
		"return": "Enter", "esc": "Escape", "del": "Delete", "space": " ", "plus": "+",
		"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	}
	if runtime.GOOS == "darwin" {
		names["controlormeta"] = "Meta"
	}
	for _, name := range append(strings.Fields(`Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ContextMenu
		ArrowUp ArrowDown ArrowLeft ArrowRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`), modifierKeys...) {
		names[strings.ToLower(name)] = name
	}
	return names
}()

// The characters of a US keyboard that Shift changes, other than letters.
const unshifted, shifted = "`1234567890-=[]\\;',./", `~!@#$%^&*()_+{}|:"<>?`

// OnKeyboard reports whether a US keyboard has a key for a character.
func OnKeyboard(r rune) bool { return r >= ' ' && r <= '~' }

// ParseChord reads "Enter", "ctrl+a" or "Shift++" into modifiers and a last key.
func ParseChord(chord string) ([]string, error) {
	unknown := fault.InvalidArgument.Errorf(
		"%q is not a key; use one character, a name such as Enter, Tab, Escape or ArrowDown, or a chord such as Control+a; to enter text, use fill",
		line.Clip(chord, 40))
	var keys []string
	rest := chord
	for len(rest) > 1 && strings.Contains(rest[1:], "+") {
		name, after, _ := strings.Cut(rest, "+")
		modifier := Modifier(name)
		if modifier == "" || slices.Contains(keys, modifier) {
			return nil, unknown
		}
		keys, rest = append(keys, modifier), after
	}
	if rest != " " {
		rest = strings.TrimSpace(rest)
	}
	if name := keyNames[strings.ToLower(rest)]; name != "" {
		return append(keys, name), nil
	}

	r, size := utf8.DecodeRuneInString(rest)
	switch at := strings.IndexRune(unshifted, r); {
	case size != len(rest) || r == utf8.RuneError || !unicode.IsGraphic(r) || !OnKeyboard(r) && len(keys) > 0:
		return nil, unknown
	case slices.Contains(keys, "Shift") && at >= 0:
		r = rune(shifted[at])
	case slices.Contains(keys, "Shift"):
		r = unicode.ToUpper(r)
	case len(keys) > 0:
		r = unicode.ToLower(r) // by Control+A, people mean no Shift
	}
	return append(keys, string(r)), nil
}

// Character returns the one that a chord enters, or "" if it is a command.
func Character(chord []string) string {
	if len(chord) == 2 && chord[0] == "Shift" {
		chord = chord[1:]
	}
	if len(chord) != 1 || utf8.RuneCountInString(chord[0]) != 1 {
		return ""
	}
	return chord[0]
}

// Modifier returns the KeyboardEvent.key of a modifier as people write it, or "" if it is none.
func Modifier(name string) string {
	if key := keyNames[strings.ToLower(strings.TrimSpace(name))]; slices.Contains(modifierKeys, key) {
		return key
	}
	return ""
}
