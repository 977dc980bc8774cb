package firefox

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/provider"
)

var subscriptions = []string{"browsingContext", "network", "log.entryAdded", "input.fileDialogOpened", "script.message"}

// An event has the fields of all those that we read.
type event struct {
	Context, Parent, ClientWindow, UserContext, OriginalOpener, Navigation, URL string
	Source                                                                      struct{ Context string }

	Type, Message, DefaultValue         string // of a prompt
	SuggestedFilename, Status, Filepath string
	Level, Method, Text                 string // of a log entry
	Args                                []remoteValue
	Element, Data                       remoteValue

	IsBlocked     bool
	RedirectCount int
	ErrorText     string
	Request       struct {
		Request, Method, URL, Destination, InitiatorType string
		Headers                                          []header
		BodySize                                         int
	}
	Response struct {
		Status     int
		StatusText string
		Headers    []header
	}
}

// handle takes in an event. It does not block.
func (in *instance) handle(method string, data json.RawMessage) {
	var e event
	_ = json.Unmarshal(data, &e) // a field of another type stays empty
	in.mu.Lock()
	defer in.mu.Unlock()
	module, name, _ := strings.Cut(method, ".")
	f := in.frames[cmp.Or(e.Context, e.Source.Context)]
	switch {
	case name == "contextCreated":
		in.created(&e)
	case name == "downloadEnd":
		in.downloadEnded(&e)
	case module == "network":
		in.handleRequest(name, f, &e)
	case f == nil:
	case name == "entryAdded" && strings.HasPrefix(e.Text, "downloadable font: download failed") && slices.Contains(f.tab.c.blocked, "font"):
	case name == "entryAdded":
		f.tab.emit(consoleMessage(&e))
	case name == "message":
		f.intended(e.Data.text())
	case name == "fileDialogOpened":
		f.tab.emit(provider.FileChooser{Frame: provider.FrameID(f.id), Input: provider.NodeID(e.Element.SharedID)})
	default:
		f.handle(name, &e)
	}
}

func (in *instance) created(e *event) {
	f := &frame{id: e.Context, parent: in.frames[e.Parent]}
	switch c := in.contexts[e.UserContext]; {
	case in.frames[f.id] != nil:
		return
	case f.parent != nil:
		f.tab = f.parent.tab
	case c == nil || e.Parent != "":
		return
	default:
		f.tab = &tab{c: c, id: f.id, window: e.ClientWindow, own: f, closed: make(chan struct{}), keysDown: map[heldKey]bool{}}
		if c.birth != nil && e.OriginalOpener == "" {
			c.birth.announced, f.tab.hidden = f.tab, c.birth.hidden
		}
		if !f.tab.hidden {
			in.front.Store(f.tab)
		}
		defer f.tab.emit(provider.PageOpened{Page: f.tab})
	}
	f.tab.frames, in.frames[f.id] = append(f.tab.frames, f), f
}

// intended takes in a message of page/intents.js.
func (f *frame) intended(message string) {
	if kind, url, _ := strings.Cut(message, " "); kind == "popup" {
		f.tab.emit(provider.PopupRequested{URL: url})
	} else if f.navigation == "" {
		f.tab.emit(f.step(provider.Requested, url))
	}
}

func (f *frame) handle(name string, e *event) {
	t := f.tab
	switch name {
	case "contextDestroyed":
		if t.removeFrame(f); f.parent != nil {
			t.emit(f.step(provider.Stopped, ""))
			return
		}
		if close(t.closed); !t.hidden {
			t.c.front.Store(nil)
		}
		t.emit(provider.PageClosed{})
	case "navigationStarted":
		// Firefox never reports the end of such a one.
		if address.IsForAnotherProgram(e.URL) {
			t.emit(f.step(provider.Requested, e.URL))
			return
		}
		f.navigation, f.destination = e.Navigation, e.URL
		if !t.hidden {
			t.c.visit(e.URL, false)
		}
		t.emit(f.step(provider.Started, e.URL))
	case "navigationCommitted":
		switch {
		case strings.HasPrefix(e.URL, "about:tabcrashed"):
			f.leaveDocument()
			if t.emit(provider.PageCrashed{}); t.c.birth != nil && t.c.birth.announced == t {
				t.c.birth.abandon()
			}
		// A crash first shows a blank page, in the name of the last navigation.
		case e.URL != "about:blank" || e.Navigation != f.arrival:
			f.arrival = e.Navigation
			f.committed(e.URL)
		}
	case "fragmentNavigated", "historyUpdated":
		t.emit(f.step(provider.Moved, e.URL))
	case "navigationFailed", "navigationAborted":
		if e.Navigation == f.navigation {
			f.stop()
		}
	case "downloadWillBegin":
		t.emit(t.c.downloadBegan(e))
		if f.navigation != "" {
			f.stop()
			f.abort()
		}
	case "userPromptOpened":
		t.emit(provider.Dialog{Type: e.Type, Message: e.Message, Default: e.DefaultValue, Answer: func(ctx context.Context, accept bool, text string) error {
			return t.call(ctx, "browsingContext.handleUserPrompt", params{"context": f.id, "accept": accept, "userText": text}, nil)
		}})
	}
}

func (f *frame) committed(url string) {
	t, errorPage := f.tab, false
	if strings.HasPrefix(url, "about:neterror") || strings.HasPrefix(url, "about:certerror") {
		url, errorPage = f.destination, true
	}
	f.navigation = ""
	f.leaveDocument()
	t.removeChildren(f)
	if f.parent == nil && address.Origin(url) != "" && !errorPage {
		t.shown = true
		t.c.visit(url, true)
	}
	step := f.step(provider.Committed, url)
	step.ErrorPage = errorPage
	t.emit(step)
}

// stop says that the frame stays on its document.
func (f *frame) stop() {
	f.navigation = ""
	f.tab.emit(f.step(provider.Stopped, ""))
}

// abort ends a call of Navigate.
func (f *frame) abort() {
	if t := f.tab; f.parent == nil && t.stopped != nil {
		t.stopped <- aborted
		t.stopped = nil
	}
}

func consoleMessage(e *event) provider.Console {
	if e.Type == "javascript" {
		text := strings.TrimPrefix(e.Text, "uncaught exception: ")
		if e.Level == "error" {
			text = "Uncaught " + text
		}
		return provider.Console{Level: levelOf(e.Level), Text: text}
	}
	words := make([]string, len(e.Args))
	for i, arg := range e.Args {
		words[i] = arg.preview(true)
	}
	return provider.Console{Level: levelOf(e.Method), Text: strings.Join(words, " ")}
}

func levelOf(name string) string { return cmp.Or(map[string]string{"warn": "warning"}[name], name) }
