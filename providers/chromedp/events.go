package chromedp

import (
	"cmp"
	"context"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (t *tab) emit(detail provider.Detail) {
	if n, ok := detail.(provider.Navigation); ok && n.Step == provider.Committed && !n.ErrorPage {
		t.context.visited(n.URL)
	}
	t.opts.OnEvent(provider.Event{Page: t.ID(), Detail: detail})
}

// handle takes in an event of the tab, or of one of its frames or workers.
func (t *tab) handle(s *session, m devtools.Message) {
	t.Handle(s, m)
	t.handleNetwork(m)
	t.handleConsole(m)
	devtools.On(m, fetch.RequestPaused, func(e *fetch.EventRequestPaused) { go t.answerRequest(s, e) })
	devtools.On(m, fetch.AuthRequired, func(e *fetch.EventAuthRequired) { go t.answerChallenge(s, e) })
	devtools.On(m, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		child := s.conn.session(e.SessionID, s)
		child.handle = func(m devtools.Message) { t.handle(child, m) }
		child.onDetach = func() { t.Detach(child) }
		go func() {
			// A frame that loads without a request is not paused. Both calls fail only if it is gone.
			if t.setUp(child, e.TargetInfo.Type) == nil && !e.WaitingForDebugger && e.TargetInfo.Type == "iframe" {
				_ = t.Adopt(context.Background(), child)
			}
		}()
	})
	devtools.On(m, inspector.TargetCrashed, func(*inspector.EventTargetCrashed) {
		if s == t.session {
			t.emit(provider.PageCrashed{})
		} else {
			t.Detach(s)
		}
	})
	devtools.On(m, page.JavascriptDialogOpening, func(e *page.EventJavascriptDialogOpening) {
		t.emit(provider.Dialog{
			Type: string(e.Type), Message: e.Message, Default: e.DefaultPrompt,
			Answer: func(ctx context.Context, accept bool, text string) error {
				return devtools.Do(ctx, s, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text})
			},
		})
	})
}

func (t *tab) handleNetwork(m devtools.Message) {
	devtools.On(m, network.RequestWillBeSent, func(e *network.EventRequestWillBeSent) {
		id := string(e.RequestID)
		if e.RedirectResponse != nil {
			t.emit(provider.RequestAnswered{ID: id, Status: int(e.RedirectResponse.Status)})
			t.emit(provider.RequestEnded{ID: id})
		}
		t.emit(provider.RequestStarted{
			ID: id, Method: e.Request.Method, URL: e.Request.URL, Type: strings.ToLower(string(e.Type)),
			Main: e.Type == network.ResourceTypeDocument && string(e.FrameID) == string(t.id),
		})
	})
	devtools.On(m, network.ResponseReceived, func(e *network.EventResponseReceived) {
		t.emit(provider.RequestAnswered{ID: string(e.RequestID), Status: int(e.Response.Status)})
	})
	devtools.On(m, network.LoadingFinished, func(e *network.EventLoadingFinished) {
		t.emit(provider.RequestEnded{ID: string(e.RequestID)})
	})
	devtools.On(m, network.LoadingFailed, func(e *network.EventLoadingFailed) {
		t.emit(provider.RequestEnded{ID: string(e.RequestID), Failure: cmp.Or(devtools.NetworkError(e.ErrorText), "ERR_FAILED")})
	})
}

func (t *tab) handleConsole(m devtools.Message) {
	devtools.On(m, runtime.ConsoleAPICalled, func(e *runtime.EventConsoleAPICalled) {
		words := make([]string, len(e.Args))
		for i, arg := range e.Args {
			words[i] = preview(arg)
		}
		t.emit(provider.Console{Level: string(e.Type), Text: strings.Join(words, " ")})
	})
	devtools.On(m, runtime.ExceptionThrown, func(e *runtime.EventExceptionThrown) {
		t.emit(provider.Console{Level: "error", Text: "Uncaught " + devtools.ExceptionText(e.ExceptionDetails)})
	})
	devtools.On(m, log.EntryAdded, func(e *log.EventEntryAdded) {
		if e.Entry.Source != "worker" { // the worker's own session reports these
			t.emit(provider.Console{Level: string(e.Entry.Level), Text: e.Entry.Text, URL: e.Entry.URL})
		}
	})
}

// preview words a console argument as Playwright does.
func preview(o *runtime.RemoteObject) string {
	var text string
	switch {
	case o.Type == "undefined":
		return "undefined"
	case o.Type == "string" && devtools.Decode(o.Value, &text) == nil:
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
