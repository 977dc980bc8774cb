package inpage

import (
	_ "embed" // for the scripts
	"sync"
)

//go:generate go run ./bundler

// Source is the expression whose value a [Client] calls.
//
//go:embed bundles/isolated.js
var Source string

//go:embed bundles/hook.js
var hook string

// Hook journals the page's timers and requests, for waiting. It adds no globals.
var Hook = sync.OnceValue(func() string {
	// By this name, isolated/watching/journal.js tells the hook's stack frames from the page's.
	// Where a sandbox forbids scripts, each call of a listener would be an error on the console.
	return "matchMedia('(scripting: none)').matches || " + hook + ";\n//# sourceURL=browser-hook.js\n"
})

// ConsoleThrottle keeps a page from flooding the console. It must run before Hook,
// whose timers would count as the page's.
//
//go:embed page/console.js
var ConsoleThrottle string

// The console messages by which [Hook] tells what the page has done.
const (
	CopySignal    = "\x1fcopied"   // it has written to the clipboard
	PrintSignal   = "\x1fprint"    // it has opened the print dialog
	PasskeySignal = "\x1fpasskey"  // it waits for a passkey
	ProgramSignal = "\x1fprogram " // it has asked for another program to open the address that follows
)

// AsJSON is a function of an expression and an element. It gives the value as the text of JSON, or throws if that would lose a part.
//
//go:embed page/json.js
var AsJSON string

// NoWebRTC takes WebRTC away from a page.
//
//go:embed page/no-webrtc.js
var NoWebRTC string
