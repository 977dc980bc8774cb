package drive

import "sync/atomic"

// A Clipboard keeps one window from pasting what another has copied: a browser
// has one clipboard for all its contexts. The zero value is ready for use.
type Clipboard struct{ copies atomic.Int64 }

// A clipboardUser is one window's side of a [Clipboard].
type clipboardUser struct {
	shared   *Clipboard
	lastCopy atomic.Int64 // the number of this window's latest copy
}

func (u *clipboardUser) copied() { u.lastCopy.Store(u.shared.copies.Add(1)) }

func (u *clipboardUser) mayPaste() bool { return u.lastCopy.Load() == u.shared.copies.Load() }
