package drive

import (
	"slices"
	"sync/atomic"

	"github.com/browser/browser/internal/fault"
)

// A Clipboard keeps one window from pasting what another has copied: a browser
// has one clipboard for all its contexts. The zero value is ready for use.
type Clipboard struct{ copies atomic.Int64 }

// copied records that the clipboard is now this window's. The lock is held.
func (w *Window) copied() { w.lastCopy = w.Clipboard.copies.Add(1) }

// checkPaste refuses a chord that would paste another window's copy.
func (w *Window) checkPaste(keys []string) error {
	key, holds := keys[len(keys)-1], func(modifier string) bool { return slices.Contains(keys, modifier) }
	pastes := (key == "v" || key == "V") && (holds("Control") || holds("Meta")) || key == "Insert" && holds("Shift")
	if pastes && read(w, func() bool { return w.lastCopy != w.Clipboard.copies.Load() }) {
		return fault.NotActionable.Errorf("the clipboard holds what another session copied; copy again, or use fill")
	}
	return nil
}
