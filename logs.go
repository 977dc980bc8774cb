package browser

import (
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/session"
)

// A ConsoleMessage is a console message or an uncaught exception.
type ConsoleMessage struct {
	Level string // "error", "warning", "log", ...
	Text  string // at most 4,000 characters
}

// Console returns the session's last 500 console messages, oldest first, and
// how many earlier ones were dropped.
func (s *Session) Console(ctx context.Context) (messages []ConsoleMessage, dropped int, err error) {
	logged, err := session.Read(ctx, s.engine(), "console", func(_ context.Context, w *drive.Window) (logged []logs.Message, _ error) {
		logged, dropped = w.Console().Latest()
		return logged, nil
	})
	return convert(logged, func(m logs.Message) ConsoleMessage { return ConsoleMessage(m) }), dropped, err
}

// A Request is a network request. It is under way while Status and Failure are both zero.
type Request struct {
	Method, URL string
	Type        string // "document", "script", "fetch", ...
	Status      int
	Failure     string // "ERR_CONNECTION_REFUSED"
	ID          int    // counts from 1; for [Session.Exchange]
}

// Network returns the session's last 500 requests, oldest first, and how many
// earlier ones were dropped.
func (s *Session) Network(ctx context.Context) (requests []Request, dropped int, err error) {
	logged, err := session.Read(ctx, s.engine(), "network", func(_ context.Context, w *drive.Window) (logged []logs.Request, _ error) {
		logged, dropped = w.Network().Latest()
		return logged, nil
	})
	return convert(logged, func(r logs.Request) Request { return Request(r) }), dropped, err
}

// An Exchange is a request with its content. Secrets and entered passwords show as their
// placeholders, and headers and fields whose names mark them as credentials as "(hidden)".
type Exchange struct {
	Request
	// Received is empty while there is no answer.
	Sent, Received Content
}

// Content is the headers and body of a request or a response.
type Content struct {
	// Headers have names in lower case. Those that the browser's network layer handles, such as cookies, may be absent.
	Headers map[string]string
	// Body has at most 10,000 characters. [Session.Responses] has the whole.
	Body string
	// Missing says in words why Body is not the whole body. It is empty if it is.
	Missing string
}

// Exchange returns the content of a request of [Session.Network], by its ID.
func (s *Session) Exchange(ctx context.Context, id int) (*Exchange, error) {
	return session.Read(ctx, s.engine(), "network", func(ctx context.Context, w *drive.Window) (*Exchange, error) {
		request, sent, received, err := w.Exchange(ctx, id)
		return &Exchange{Request(request), Content(sent), Content(received)}, err
	})
}

// A Response is a server's whole answer. Secrets are not hidden in its headers or its body.
type Response struct {
	Request
	// Headers are as in [Content].
	Headers map[string]string
	// Body has been decompressed. A text is in UTF-8 whatever its charset, since browsers hand it over so.
	Body []byte
}

// Responses returns the answers that the latest action has caused, to the requests that match a pattern
// of [net/http.ServeMux] such as "GET /api/items/{id}". They are in the order of their requests, without redirects.
// An evaluation counts as an action, and a wait does not.
//
// It waits, for up to the navigation timeout, until there is one and all have ended. An HTTP error status is
// no error, and a request that has failed is [ErrNavigationFailed]. A body may have 8 MiB, and goes with its page.
// Chromium keeps none that the page has taken as a blob. A body that is not whole is always an error.
func (s *Session) Responses(ctx context.Context, pattern string) ([]Response, error) {
	return session.Read(ctx, s.engine(), "responses "+pattern, func(ctx context.Context, w *drive.Window) ([]Response, error) {
		found, err := w.Responses(ctx, pattern)
		return convert(found, func(r drive.Response) Response { return Response{Request(r.Request), r.Headers, r.Body} }), err
	})
}
