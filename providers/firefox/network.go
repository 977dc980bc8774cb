package firefox

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/provider"
)

const aborted provider.NetworkError = "ERR_ABORTED"

// networkError returns Chromium's name, which the interface asks for, of the error that a text of Firefox's mentions.
func networkError(text string) provider.NetworkError {
	for _, pair := range [][2]string{
		{"PROXY_CONNECTION_REFUSED", "ERR_PROXY_CONNECTION_FAILED"}, {"CONNECTION_REFUSED", "ERR_CONNECTION_REFUSED"}, {"connectionFailure", "ERR_CONNECTION_REFUSED"},
		{"UNKNOWN_HOST", "ERR_NAME_NOT_RESOLVED"}, {"dnsNotFound", "ERR_NAME_NOT_RESOLVED"}, {"NET_TIMEOUT", "ERR_CONNECTION_TIMED_OUT"},
		{"OFFLINE", "ERR_INTERNET_DISCONNECTED"}, {"netOffline", "ERR_INTERNET_DISCONNECTED"}, {"NET_RESET", "ERR_CONNECTION_RESET"}, {"NET_INTERRUPT", "ERR_CONNECTION_CLOSED"}, {"NET_EMPTY_RESPONSE", "ERR_EMPTY_RESPONSE"},
		{"PORT_ACCESS_NOT_ALLOWED", "ERR_UNSAFE_PORT"}, {"deniedPortAccess", "ERR_UNSAFE_PORT"}, {"REDIRECT_LOOP", "ERR_TOO_MANY_REDIRECTS"},
		// An alert is the server's word on our certificate.
		{"CERTIFICATE_REQUIRED_ALERT", "ERR_BAD_SSL_CLIENT_AUTH_CERT"}, {"CERT_ALERT", "ERR_BAD_SSL_CLIENT_AUTH_CERT"},
		{"EXPIRED_CERT", "ERR_CERT_DATE_INVALID"}, {"BAD_CERT_DOMAIN", "ERR_CERT_COMMON_NAME_INVALID"}, {"SSL_ERROR", "ERR_SSL_PROTOCOL_ERROR"},
		{"CERT", "ERR_CERT_AUTHORITY_INVALID"}, {"UNKNOWN_ISSUER", "ERR_CERT_AUTHORITY_INVALID"}, {"MODULE_SECURITY", "ERR_CERT_AUTHORITY_INVALID"},
		{"ABORT", string(aborted)}, {"abort", string(aborted)}, {"CANCELLED", string(aborted)},
	} {
		if strings.Contains(text, pair[0]) {
			return provider.NetworkError(pair[1])
		}
	}
	return "ERR_FAILED"
}

// handleRequest takes in an event of the network module. The frame is nil for a worker's request.
func (in *instance) handleRequest(name string, f *frame, e *event) {
	request := params{"request": e.Request.Request}
	if f == nil {
		if name == "authRequired" {
			in.tell("network.continueWithAuth", params{"request": e.Request.Request, "action": "cancel"})
		} else if e.IsBlocked {
			in.tell("network.continueRequest", request)
		}
		return
	}
	t, id := f.tab, fmt.Sprint(e.Request.Request, "#", e.RedirectCount)
	isDocument := e.Navigation != "" && e.Request.InitiatorType != "fetch"
	switch name {
	case "beforeRequestSent":
		if isDocument {
			f.destination = e.Request.URL
		}
		kind := resourceType(e, isDocument)
		t.emit(provider.RequestStarted{ID: id, Method: e.Request.Method, URL: e.Request.URL, Type: kind, Main: isDocument && f.parent == nil})
		content := provider.Content{ID: id, Headers: headerMap(e.Request.Headers)}
		if e.Request.BodySize > 0 {
			content.Body = in.body(e.Request.Request, "request", "")
		}
		if t.emit(content); e.IsBlocked && slices.Contains(t.c.blocked, kind) {
			in.tell("network.failRequest", request)
		} else if e.IsBlocked {
			go f.answer(e, isDocument && f.parent == nil, content)
		}
	case "authRequired":
		f.answerChallenge(e)
	case "responseStarted":
		t.emit(provider.RequestAnswered{ID: id, Status: e.Response.Status})
		headers := headerMap(e.Response.Headers)
		t.emit(provider.Content{ID: id, Response: true, Headers: headers, Body: in.body(e.Request.Request, "response", cmp.Or(headers["Content-Type"], headers["content-type"]))})
		if isDocument && (e.Response.Status == http.StatusNoContent || e.Response.Status == http.StatusResetContent) {
			f.stop()
			f.abort()
		}
		// Firefox's console leaves out what Chromium's says of requests.
		if e.Response.Status >= http.StatusBadRequest {
			t.emit(failedToLoad(e, fmt.Sprintf("the server responded with a status of %d (%s)", e.Response.Status, e.Response.StatusText)))
		}
	case "responseCompleted":
		t.emit(provider.RequestEnded{ID: id})
	case "fetchError":
		failure := networkError(e.ErrorText)
		if t.emit(provider.RequestEnded{ID: id, Failure: failure}); failure != aborted && !isDocument {
			t.emit(failedToLoad(e, "net::"+string(failure)))
		}
	}
}

func failedToLoad(e *event, why string) provider.Console {
	return provider.Console{Level: "error", Text: "Failed to load resource: " + why, URL: e.Request.URL}
}

func resourceType(e *event, isDocument bool) string {
	if isDocument {
		return "document"
	}
	for _, h := range e.Request.Headers {
		if h.Name == "Accept" && h.Value.Value == "text/event-stream" && e.Request.InitiatorType != "fetch" {
			return "eventsource"
		}
	}
	kind := cmp.Or(e.Request.Destination, e.Request.InitiatorType, "other")
	return cmp.Or(map[string]string{
		"style": "stylesheet", "xmlhttprequest": "xhr", "beacon": "ping", "audio": "media", "video": "media", "iframe": "document", "worker": "script",
	}[kind], kind)
}

func (in *instance) body(request, dataType, contentType string) func(context.Context) ([]byte, error) {
	return func(ctx context.Context) ([]byte, error) {
		var data struct{ Bytes bytesValue }
		err := in.call(ctx, "network.getData", params{"request": request, "dataType": dataType}, &data)
		if data.Bytes.Type == "string" && err == nil {
			return inOwnCharset(data.Bytes.Value, contentType)
		}
		return data.Bytes.bytes(), err
	}
}

// inOwnCharset decodes a text anew that names a charset. Firefox reads whatever is not UTF-8 as Latin-1.
func inOwnCharset(text, contentType string) ([]byte, error) {
	sent, err := charmap.ISO8859_1.NewEncoder().Bytes([]byte(text))
	encoding, name, certain := charset.DetermineEncoding(sent, contentType)
	if err != nil || name == "utf-8" || name == "windows-1252" && !certain {
		return []byte(text), nil
	}
	return encoding.NewDecoder().Bytes(sent)
}

// answer decides on a request that has been paused.
func (f *frame) answer(e *event, isPage bool, content provider.Content) {
	t, arguments := f.tab, params{"request": e.Request.Request}
	opts := &t.c.opts
	var response *provider.Response
	switch {
	case t.hidden:
		response = &provider.Response{Status: http.StatusOK, Headers: map[string]string{"Content-Type": "text/html"}}
	case isPage && opts.AllowPage != nil && !opts.AllowPage(e.Request.URL):
		_ = t.c.do(context.Background(), "network.failRequest", arguments)
		t.c.mu.Lock()
		defer t.c.mu.Unlock()
		if f.stop(); !t.shown && t.stopped == nil {
			t.c.tell("browsingContext.close", params{"context": t.id})
		}
		f.abort()
		return
	case opts.Stub != nil:
		request := provider.Request{Method: e.Request.Method, URL: e.Request.URL, Headers: content.Headers}
		if content.Body != nil {
			request.Body, _ = content.Body(context.Background()) // one that is too large stays empty
		}
		response = opts.Stub(request)
	}
	switch {
	case response == nil:
		t.c.tell("network.continueRequest", arguments)
	case response.Fail:
		t.c.tell("network.failRequest", arguments)
	default:
		arguments["statusCode"], arguments["reasonPhrase"], arguments["headers"] = response.Status, http.StatusText(response.Status), headerList(response.Headers)
		arguments["body"] = bytesValue{"base64", base64.StdEncoding.EncodeToString(response.Body)}
		t.c.tell("network.provideResponse", arguments)
	}
}

// answerChallenge offers the credentials once: a challenge to a request that had some means that they are wrong.
func (f *frame) answerChallenge(e *event) {
	t, arguments := f.tab, params{"request": e.Request.Request, "action": "cancel"}
	if given := t.c.opts.Credentials; given != nil && given.Origin == address.Origin(e.Request.URL) && t.challenged != e.Request.Request {
		t.challenged = e.Request.Request
		arguments["action"], arguments["credentials"] = "provideCredentials", params{"type": "password", "username": given.Username, "password": given.Password}
	}
	t.c.tell("network.continueWithAuth", arguments)
}
