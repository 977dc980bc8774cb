package devtools

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"

	"github.com/browser/browser/provider"
)

// handleConsole stands in for Playwright's console event too. That one keeps a
// handle to every argument, so one page's flood would stall all sessions.
func (p *Page) handleConsole(s Session, m Message) {
	On(m, runtime.ConsoleAPICalled, func(e *runtime.EventConsoleAPICalled) {
		p.emit(provider.Console{Level: string(e.Type), Text: previews(e.Args)})
		p.letGo(s, e.Args...)
	})
	On(m, runtime.ExceptionThrown, func(e *runtime.EventExceptionThrown) {
		p.emit(provider.Console{Level: "error", Text: "Uncaught " + exceptionText(e.ExceptionDetails)})
		p.letGo(s, e.ExceptionDetails.Exception)
	})
	// The browser's own messages, and those of workers.
	On(m, log.EntryAdded, func(e *log.EventEntryAdded) {
		p.emit(provider.Console{Level: string(e.Entry.Level), Text: e.Entry.Text, URL: e.Entry.URL})
	})
}

// loggedLimit is how many messages may keep their objects alive.
const loggedLimit = 200

// letGo has the browser drop logged objects, which it would keep for each of
// its clients, Playwright's own too, for the life of their document.
func (p *Page) letGo(s Session, objects ...*runtime.RemoteObject) {
	isObject := func(o *runtime.RemoteObject) bool { return o != nil && o.ObjectID != "" }
	if slices.ContainsFunc(objects, isObject) && p.logged.Add(1)%loggedLimit == 0 {
		go Do(context.Background(), s, runtime.DiscardConsoleEntries, cdp.Empty{}) //nolint:errcheck // it fails only with its session
	}
}

func previews(args []*runtime.RemoteObject) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = preview(arg)
	}
	return strings.Join(words, " ")
}

func preview(o *runtime.RemoteObject) string {
	var text string
	switch {
	case o.Type == "undefined":
		return "undefined"
	case o.Type == "string" && Decode(o.Value, &text) == nil:
		return text
	case o.Subtype == "null":
		return "null"
	case len(o.Value) > 0:
		return string(o.Value)
	case o.Preview == nil || o.Description != "Object" && o.Subtype != "array":
		return o.Description
	}
	parts := make([]string, len(o.Preview.Properties))
	for i, property := range o.Preview.Properties {
		if parts[i] = property.Value; o.Subtype != "array" {
			parts[i] = property.Name + ": " + property.Value
		}
	}
	if o.Subtype == "array" {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// exceptionText returns what was thrown, without its stack.
func exceptionText(e *runtime.ExceptionDetails) string {
	if e.Exception == nil {
		return e.Text
	}
	text := e.Exception.Description
	if text == "" && Decode(e.Exception.Value, &text) != nil {
		text = string(e.Exception.Value)
	}
	text, _, _ = strings.Cut(text, "\n    at ")
	return text
}
