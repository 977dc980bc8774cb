package devtools

import "strings"

// On macOS, editing is the work of the system's key bindings and of menus, which synthetic
// keys do not reach. So a key is sent with the commands that it is bound to.

// macMotions move the caret. With Shift, they extend the selection.
var macMotions = map[string]string{
	"ArrowLeft": "moveLeft", "ArrowRight": "moveRight", "ArrowUp": "moveUp", "ArrowDown": "moveDown",
	"Alt+ArrowLeft": "moveWordLeft", "Alt+ArrowRight": "moveWordRight",
	"Meta+ArrowLeft": "moveToLeftEndOfLine", "Meta+ArrowRight": "moveToRightEndOfLine",
	"Meta+ArrowUp": "moveToBeginningOfDocument", "Meta+ArrowDown": "moveToEndOfDocument",
	"Control+ArrowLeft": "moveToLeftEndOfLine", "Control+ArrowRight": "moveToRightEndOfLine",
	"Control+KeyA": "moveToBeginningOfParagraph", "Control+KeyE": "moveToEndOfParagraph",
	"Control+KeyB": "moveBackward", "Control+KeyF": "moveForward",
	"Control+KeyP": "moveUp", "Control+KeyN": "moveDown", "Control+KeyV": "pageDown",
	"Control+Alt+KeyB": "moveWordBackward", "Control+Alt+KeyF": "moveWordForward",
}

// macShiftless do the same with Shift as without.
var macShiftless = map[string]string{
	"Backspace": "deleteBackward", "Delete": "deleteForward",
	"Alt+Backspace": "deleteWordBackward", "Alt+Delete": "deleteWordForward", "Control+Alt+Backspace": "deleteWordBackward",
	"Meta+Backspace": "deleteToBeginningOfLine", "Control+Backspace": "deleteBackwardByDecomposingPreviousCharacter",
	"Escape": "cancelOperation", "Alt+Escape": "complete", "F5": "complete",
	"Control+ArrowUp": "scrollPageUp", "Control+ArrowDown": "scrollPageDown",
	"Alt+PageUp": "pageUp", "Alt+PageDown": "pageDown",
}

// macChords are the rest.
var macChords = map[string]string{
	"Meta+KeyA": "selectAll", "Meta+KeyC": "copy", "Meta+KeyX": "cut", "Meta+KeyV": "paste",
	"Meta+KeyZ": "undo", "Shift+Meta+KeyZ": "redo",
	"Home": "scrollToBeginningOfDocument", "Shift+Home": "moveToBeginningOfDocumentAndModifySelection",
	"End": "scrollToEndOfDocument", "Shift+End": "moveToEndOfDocumentAndModifySelection",
	"PageUp": "scrollPageUp", "Shift+PageUp": "pageUpAndModifySelection",
	"PageDown": "scrollPageDown", "Shift+PageDown": "pageDownAndModifySelection",
	"Alt+ArrowUp": "moveBackward moveToBeginningOfParagraph", "Shift+Alt+ArrowUp": "moveParagraphBackwardAndModifySelection",
	"Alt+ArrowDown": "moveForward moveToEndOfParagraph", "Shift+Alt+ArrowDown": "moveParagraphForwardAndModifySelection",
	"Control+KeyD": "deleteForward", "Control+KeyH": "deleteBackward", "Control+KeyK": "deleteToEndOfParagraph",
	"Control+KeyY": "yank", "Control+KeyT": "transpose", "Control+KeyO": "moveBackward", "Control+KeyL": "centerSelectionInVisibleArea",
	"Control+Tab": "selectNextKeyView", "Shift+Control+Tab": "selectPreviousKeyView",
}

// macCommands returns the editing commands of a key, by its KeyboardEvent.code and the bits of the modifiers held.
func macCommands(held int64, code string) []string {
	chord := code
	for _, name := range []string{"Meta", "Alt", "Control"} {
		if held&modifiers[name].bit != 0 {
			chord = name + "+" + chord
		}
	}
	shifted := held&modifiers["Shift"].bit != 0
	switch motion := macMotions[chord]; {
	case motion != "" && shifted:
		return []string{motion + "AndModifySelection"}
	case motion != "":
		return []string{motion}
	case macShiftless[chord] != "":
		return []string{macShiftless[chord]}
	case shifted:
		chord = "Shift+" + chord
	}
	return strings.Fields(macChords[chord])
}
