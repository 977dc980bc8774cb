package provider

import (
	"context"
	"encoding/json"
	"time"
)

// This file has the optional interfaces of a context and of a page. Only package browser asserts them.

// A Checker is a [Context] that can lose its state while its browser lives on,
// as Chromium's do when the network process is killed.
type Checker interface {
	// Check returns [ErrStateLost] if that has happened. It is called before
	// most calls of a session, so it must be quick.
	Check(ctx context.Context) error
}

// A ModifiedClicker is a [Page] with the ability [ModifiedClicks].
type ModifiedClicker interface {
	// ClickHolding is [Input.Click] with keys held down: "Alt", "Control", "Meta" or "Shift".
	ClickHolding(ctx context.Context, at Point, button Button, count int, modifiers []string) error
}

// A KeyTyper is a [Page] with the ability [ForeignKeys].
type KeyTyper interface {
	// TypeKey presses and releases a key that enters a printable character of any alphabet.
	TypeKey(ctx context.Context, char rune) error
}

// A CodePresser is a [Page] with the ability [KeyCodes].
type CodePresser interface {
	// PressCodes is [Input.Press], where a key beyond the main block goes by its
	// KeyboardEvent.code: "Numpad7" (with Num Lock on), "ShiftRight", "MediaPlayPause".
	PressCodes(ctx context.Context, keys ...string) error
}

// A KeyHolder is a [Page] with the ability [HeldKeys].
type KeyHolder interface {
	// HoldKey presses or releases one key, named as for [CodePresser.PressCodes]. A press
	// of one that is down is its repeat. A modifier that is down applies to all other input.
	HoldKey(ctx context.Context, key string, down bool) error
}

// A ButtonHolder is a [Page] with the ability [HeldButtons].
type ButtonHolder interface {
	// HoldButton is [Input.HoldMouse] for any button. Count says which click of a series this is a part of, from 1.
	HoldButton(ctx context.Context, button Button, down bool, count int) error
}

// A Screencaster is a [Page] with the ability [Screencasts].
type Screencaster interface {
	// Screencast shows a JPEG of the viewport at once, and another whenever that has changed, until it
	// fails or ctx ends. It may leave any out but the last. Show returns at once, and calls do not overlap.
	Screencast(ctx context.Context, show func(jpeg []byte)) error
}

// A Toucher is a [Page] with the ability [Touches]. It is used only with [Emulation.Mobile].
type Toucher interface {
	// Touch puts a finger on a point, or moves it there if it is down.
	Touch(ctx context.Context, at Point) error
	// Lift takes the finger off. Of one that has not moved, the browser makes a click.
	Lift(ctx context.Context) error
}

// A File is one that a person gives to a page.
type File struct {
	// Path is a name, or within a folder the names down to the file, with slashes. It is a valid [io/fs] path.
	Path string
	Data []byte
	// Modified is the date that the page is to see.
	Modified time.Time
}

// A FileDropper is a [Page] with the ability [FileDrops].
type FileDropper interface {
	// DropFiles drags files and folders from outside the browser to a point. It
	// drops them if wanted then returns true, and else cancels the drag.
	DropFiles(ctx context.Context, at Point, files []File, wanted func() bool) error
}

// A FolderChooser is a [Page] with the ability [FolderUploads].
type FolderChooser interface {
	// ChooseFolder gives a webkitdirectory input the one folder that all the files are in.
	ChooseFolder(ctx context.Context, frame FrameID, input NodeID, files []File) error
}

// An ElementEvaluator is a [Page] with the ability [ElementEvaluation].
type ElementEvaluator interface {
	// EvaluateOn is [Scripter.Evaluate] in a frame, with a node as the variable
	// element and as the argument of a function.
	EvaluateOn(ctx context.Context, frame FrameID, node NodeID, code string) (json.RawMessage, error)
}

// An OriginVisitor is a [Context] with the ability [IndexedDB].
type OriginVisitor interface {
	// VisitOrigins calls visit with an empty top-level document of each origin in turn, until
	// it fails. No event tells of that document, and no server or service worker is asked for it.
	VisitOrigins(ctx context.Context, origins []string, visit func(origin string, document Scripter) error) error
}

// A Granter is a [Context] with the ability [Permissions].
type Granter interface {
	// Grant gives every origin permissions, named as in the Permissions API, or "midi-sysex".
	// It is called at most once, before the first page opens.
	Grant(ctx context.Context, permissions []string) error
}

// A LocationSetter is a [Context] with the ability [Locations].
type LocationSetter interface {
	// SetLocation sets what the Geolocation API reports. It is called at most once, before the first page opens.
	SetLocation(ctx context.Context, at Location) error
}

// A Location is a place on Earth.
type Location struct {
	Latitude, Longitude float64 // in degrees
	Accuracy            float64 // in metres
}

// A Printer is a [Page] with the ability [Printing].
type Printer interface {
	// PDF prints the document with its backgrounds, on the paper that its CSS asks for, or else on Letter.
	PDF(ctx context.Context) ([]byte, error)
}

// A SettingsPrinter is a [Page] with the ability [PrintSettings].
type SettingsPrinter interface {
	// Print is [Printer.PDF] with options. If the document has none of the pages, the error is [ErrNoSuchPages].
	Print(ctx context.Context, opts PrintOptions) ([]byte, error)
}

// PrintOptions are the settings of a print that CSS has no word for. Each may be zero.
type PrintOptions struct {
	Scale float64  // from 0.1 to 2
	Pages []string // each as "3" or "3-5", counted from 1
	// Header and Footer are HTML, as Chromium's templates are. They need the ability [PageHeaders].
	Header, Footer string
}

// A Blocker is a [Context] with the ability [Blocking].
type Blocker interface {
	// Block aborts every request of some of the types that [RequestStarted] names, with no word on the
	// console. It is called at most once, before the first page opens.
	Block(ctx context.Context, types []string) error
}

// A CookieJar is a [Context] with the ability [CookieChanges]. A page has been opened before either call.
type CookieJar interface {
	// SetCookies adds cookies, each in place of any that has its name, domain, path and partition.
	SetCookies(ctx context.Context, cookies []Cookie) error
	// ClearCookies removes them all.
	ClearCookies(ctx context.Context) error
}

// An OfflineSetter is a [Context] with the ability [Offline].
type OfflineSetter interface {
	// SetOffline cuts the network off, or restores it, for every page and its workers, those to come too.
	SetOffline(ctx context.Context, offline bool) error
}
