package inpage

import (
	"embed"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed isolated/*.js page/hook/*.js
var scripts embed.FS

// Hook journals the page's timers and requests, for waiting. It adds no globals.
//
// The files that others use while they load come first. The rest each wrap
// their own APIs, in any order. By the sourceURL, isolated/journal.js tells the
// hook's stack frames from the page's.
var Hook = sync.OnceValue(func() string {
	return join("page/hook", []string{"natives.js", "journal.js", "wrap.js", "senders.js"}, nil, "") + ";\n//# sourceURL=browser-hook.js\n"
})

// ConsoleThrottle keeps a page from flooding the console. It must run before Hook,
// whose timers would count as the page's.
//
//go:embed page/console.js
var ConsoleThrottle string

// CopySignal is the console message by which [Hook] tells that the page has written to the clipboard.
const CopySignal = "\x1fcopied"

// NoWebRTC takes WebRTC away from a page.
//
//go:embed page/no-webrtc.js
var NoWebRTC string

// Source returns the expression whose value a [Client] calls.
var Source = sync.OnceValue(func() string {
	return join("isolated", []string{"dom.js"}, []string{"api.js"}, "api")
})

// join returns an expression that runs the files of a folder in one strict scope,
// and whose value is that of result. The files named in first and last go there,
// in that order, and the others between them, by name.
//
// A const, let or class cannot be used before its file has run. So while it
// loads, a file in the middle may use only its own and those of the files in first.
func join(dir string, first, last []string, result string) string {
	names := slices.Clone(first)
	for _, entry := range mustBeEmbedded(scripts.ReadDir(dir)) {
		if name := entry.Name(); !slices.Contains(first, name) && !slices.Contains(last, name) {
			names = append(names, name)
		}
	}
	var source strings.Builder
	source.WriteString("(() => {'use strict';\n")
	for _, name := range append(names, last...) {
		source.Write(mustBeEmbedded(scripts.ReadFile(path.Join(dir, name))))
	}
	source.WriteString("return " + result + ";\n})()")
	return source.String()
}

// mustBeEmbedded panics on an error, which can only be a wrong name in this file.
func mustBeEmbedded[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
