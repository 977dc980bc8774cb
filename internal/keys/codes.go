package keys

import (
	"strconv"
	"strings"
	"sync"
)

// A Key is one beyond the main block.
type Key struct {
	Key     string // as KeyboardEvent.key
	KeyCode int64
	Text    string // what one of the numpad enters
}

// Further returns the keys beyond the main block, by KeyboardEvent.code.
var Further = sync.OnceValue(func() map[string]Key {
	all := map[string]Key{
		"NumpadEnter": {"Enter", 13, "\r"}, "NumpadMultiply": {"*", 106, "*"}, "NumpadAdd": {"+", 107, "+"},
		"NumpadSubtract": {"-", 109, "-"}, "NumpadDecimal": {".", 110, "."}, "NumpadDivide": {"/", 111, "/"},
		"ShiftRight": {"Shift", 16, ""}, "ControlRight": {"Control", 17, ""}, "AltRight": {"Alt", 18, ""}, "MetaRight": {"Meta", 92, ""},
	}
	for n := range int64(10) {
		digit := strconv.FormatInt(n, 10)
		all["Numpad"+digit] = Key{digit, 96 + n, digit}
	}
	named := map[string]int64{
		"Pause": 19, "CapsLock": 20, "PrintScreen": 44, "NumLock": 144, "ScrollLock": 145, "AudioVolumeMute": 173, "AudioVolumeDown": 174,
		"AudioVolumeUp": 175, "MediaTrackNext": 176, "MediaTrackPrevious": 177, "MediaStop": 178, "MediaPlayPause": 179,
	}
	for n := int64(13); n <= 24; n++ {
		named["F"+strconv.FormatInt(n, 10)] = 111 + n
	}
	for name, keyCode := range named {
		all[name] = Key{Key: name, KeyCode: keyCode}
	}
	return all
})

// IsFurther reports whether a key of a chord is one of [Further].
func IsFurther(key string) bool { return Further()[key].Key != "" }

// codeNames returns what each KeyboardEvent.code stands for in a chord: its key in the main block, and else itself.
func codeNames() map[string]string {
	names := map[string]string{}
	for i, code := range strings.Fields(`Backquote Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0
		Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash`) {
		names[code] = unshifted[i : i+1]
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		names["Key"+string(letter)] = string(letter)
	}
	for _, modifier := range modifierKeys {
		names[modifier+"Left"] = modifier
	}
	for code := range Further() {
		names[code] = code
	}
	return names
}
