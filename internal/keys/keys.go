// Package keys reads the names that people give to keys and chords.
package keys

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
)

var modifierKeys = []string{"Alt", "Control", "Meta", "Shift"}

// keyNames maps what people call a key, in lower case, to its KeyboardEvent.key, or beyond the main block to its code.
var keyNames = sync.OnceValue(func() map[string]string {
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
	for code, name := range codeNames() {
		names[strings.ToLower(code)] = name
	}
	return names
})

// The characters of a US keyboard that Shift changes, other than letters.
const unshifted, shifted = "`1234567890-=[]\\;',./", `~!@#$%^&*()_+{}|:"<>?`

// OnKeyboard reports whether a US keyboard has a key for a character.
func OnKeyboard(r rune) bool { return r >= ' ' && r <= '~' }

// ChordFor returns the keys by which a US keyboard enters a character that it has.
func ChordFor(r rune) []string {
	if unicode.IsUpper(r) || strings.ContainsRune(shifted, r) {
		return []string{"Shift", string(r)}
	}
	return []string{string(r)}
}

// ParseChord reads "Enter", "ctrl+a", "Control+KeyA" or "Shift++" into modifiers and a last key.
func ParseChord(chord string) ([]string, error) {
	unknown := fault.InvalidArgument.Errorf(
		"%q is not a key; use one character, a name such as Enter, Tab, Escape, ArrowDown or Numpad1, or a chord such as Control+a; to enter text, use fill",
		line.Clip(chord, 40))
	var keys []string
	rest := chord
	for len(rest) > 1 && strings.Contains(rest[1:], "+") {
		name, after, _ := strings.Cut(rest, "+")
		modifier := keyNames()[strings.ToLower(strings.TrimSpace(name))]
		if Modifier(name) == "" || slices.Contains(keys, modifier) {
			return nil, unknown
		}
		keys, rest = append(keys, modifier), after
	}
	if rest != " " {
		rest = strings.TrimSpace(rest)
	}
	// By Shift+Digit1, as by Shift+1, people mean the key's other sign.
	if name := keyNames()[strings.ToLower(rest)]; len(name) > 1 || name == "+" {
		return append(keys, name), nil
	} else if name != "" {
		rest = name
	}

	shift := slices.ContainsFunc(keys, func(key string) bool { return Modifier(key) == "Shift" })
	r, size := utf8.DecodeRuneInString(rest)
	switch at := strings.IndexRune(unshifted, r); {
	case size != len(rest) || r == utf8.RuneError || !unicode.IsGraphic(r) || !OnKeyboard(r) && len(keys) > 0:
		return nil, unknown
	case shift && at >= 0:
		r = rune(shifted[at])
	case shift:
		r = unicode.ToUpper(r)
	case len(keys) > 0:
		r = unicode.ToLower(r) // by Control+A, people mean no Shift
	}
	return append(keys, string(r)), nil
}

// Character returns the one that a chord enters, or "" if it is a command.
func Character(chord []string) string {
	if len(chord) == 2 && Modifier(chord[0]) == "Shift" {
		chord = chord[1:]
	}
	if key := valueOf(chord[0]); len(chord) == 1 && utf8.RuneCountInString(key) == 1 {
		return key
	}
	return ""
}

// Modifier returns the KeyboardEvent.key of a modifier as people write it, or "" if it is none.
func Modifier(name string) string {
	if key := valueOf(keyNames()[strings.ToLower(strings.TrimSpace(name))]); slices.Contains(modifierKeys, key) {
		return key
	}
	return ""
}

// valueOf returns the KeyboardEvent.key of a key in a chord.
func valueOf(key string) string { return cmp.Or(Further()[key].Key, key) }
