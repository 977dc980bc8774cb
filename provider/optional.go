package provider

import (
	"context"
	"encoding/json"
)

// This file has the optional interfaces. Only package browser asserts them.

// A Gap is something that a provider cannot do. It is also the error with which
// a method says so, and then becomes the caller's UNSUPPORTED. The text
// completes "the provider cannot".
type Gap string

func (g Gap) Error() string { return string(g) }

// The gaps. A missing optional interface is the gap that its comment names.
const (
	ModifiedClicks    Gap = "click with modifier keys"
	ForeignKeys       Gap = "press keys that a US keyboard lacks"
	FileDrops         Gap = "drop files on a page"
	FolderUploads     Gap = "upload a folder"
	ElementEvaluation Gap = "evaluate with an element"
	BadCertificates   Gap = "ignore certificate errors"
	// RightToLeftOverflow is an error of [Page.Screenshot].
	RightToLeftOverflow Gap = "picture more than the viewport of a right-to-left page that scrolls sideways"
	// Interrupting is the error of [Scripter.Interrupt]. A frozen tab is then replaced.
	Interrupting Gap = "stop a script that does not end"
)

// A Declarer is a [Provider] that lists its gaps. Package providertest checks
// that it has those and no others.
type Declarer interface {
	Gaps() []Gap
}

// An InsecureBrowser is a [Browser] without the gap [BadCertificates].
type InsecureBrowser interface {
	// NewInsecureContext is [Browser.NewContext] for a context whose pages accept
	// any certificate. Other contexts go on checking theirs.
	NewInsecureContext(ctx context.Context, opts ContextOptions) (Context, error)
}

// A Checker is a [Context] that can lose its state while its browser lives on,
// as Chromium's do when the network process is killed.
type Checker interface {
	// Check returns [ErrStateLost] if that has happened. It is called before
	// most calls of a session, so it must be quick.
	Check(ctx context.Context) error
}

// A ModifiedClicker is a [Page] without the gap [ModifiedClicks].
type ModifiedClicker interface {
	// ClickHolding is [Input.Click] with keys held down: "Alt", "Control", "Meta" or "Shift".
	ClickHolding(ctx context.Context, at Point, button Button, count int, modifiers []string) error
}

// A KeyTyper is a [Page] without the gap [ForeignKeys].
type KeyTyper interface {
	// TypeKey presses and releases a key that enters a printable character of any alphabet.
	TypeKey(ctx context.Context, char rune) error
}

// A File is one that a person gives to a page.
type File struct {
	// Path is a name, or within a folder the names down to the file, with slashes. It is a valid [io/fs] path.
	Path string
	Data []byte
}

// A FileDropper is a [Page] without the gap [FileDrops].
type FileDropper interface {
	// DropFiles drags files and folders from outside the browser to a point. It
	// drops them if wanted then returns true, and else cancels the drag.
	DropFiles(ctx context.Context, at Point, files []File, wanted func() bool) error
}

// A FolderChooser is a [Page] without the gap [FolderUploads].
type FolderChooser interface {
	// ChooseFolder gives a webkitdirectory input the one folder that all the files are in.
	ChooseFolder(ctx context.Context, frame FrameID, input NodeID, files []File) error
}

// An ElementEvaluator is a [Page] without the gap [ElementEvaluation].
type ElementEvaluator interface {
	// EvaluateOn is [Scripter.Evaluate] in a frame, with a node as the variable
	// element and as the argument of a function.
	EvaluateOn(ctx context.Context, frame FrameID, node NodeID, code string) (json.RawMessage, error)
}
