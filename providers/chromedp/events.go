package chromedp

import (
	"cmp"
	"context"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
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
	t.handleNetwork(s, m)
	devtools.On(m, fetch.RequestPaused, func(e *fetch.EventRequestPaused) { go t.answerRequest(s, e) })
	devtools.On(m, fetch.AuthRequired, func(e *fetch.EventAuthRequired) { go t.answerChallenge(s, e) })
	devtools.On(m, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		child := s.conn.session(e.SessionID, s)
		if e.TargetInfo.Type == serviceWorker {
			t.context.link.joinWorker(child)
			return
		}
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

func (t *tab) handleNetwork(s *session, m devtools.Message) {
	devtools.On(m, network.RequestWillBeSent, func(e *network.EventRequestWillBeSent) {
		id := string(e.RequestID)
		if e.RedirectResponse != nil {
			t.emit(provider.RequestAnswered{ID: id, Status: int(e.RedirectResponse.Status)})
			t.emit(responseContent(s, e.RequestID, e.RedirectResponse))
			t.emit(provider.RequestEnded{ID: id})
		}
		t.emit(provider.RequestStarted{
			ID: id, Method: e.Request.Method, URL: e.Request.URL, Type: strings.ToLower(string(e.Type)),
			Main: e.Type == network.ResourceTypeDocument && string(e.FrameID) == string(t.id),
		})
		t.emit(requestContent(s, e.RequestID, e.Request))
	})
	devtools.On(m, network.ResponseReceived, func(e *network.EventResponseReceived) {
		t.emit(provider.RequestAnswered{ID: string(e.RequestID), Status: int(e.Response.Status)})
		t.emit(responseContent(s, e.RequestID, e.Response))
	})
	devtools.On(m, network.LoadingFinished, func(e *network.EventLoadingFinished) {
		t.emit(provider.RequestEnded{ID: string(e.RequestID)})
	})
	devtools.On(m, network.LoadingFailed, func(e *network.EventLoadingFailed) {
		t.emit(provider.RequestEnded{ID: string(e.RequestID), Failure: cmp.Or(devtools.NetworkError(e.ErrorText), "ERR_FAILED")})
	})
}
