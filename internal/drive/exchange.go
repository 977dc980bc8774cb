package drive

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
)

// In characters.
const (
	bodyLimit        = 10_000
	headerValueLimit = 500
	// echoMinimum is the shortest credential that is looked for in other text; a shorter one may be a plain word.
	echoMinimum = 8
)

// A Message is a request's or a response's content, bounded and without secrets.
type Message struct {
	Headers map[string]string
	Body    string
	Missing string
}

// Exchange returns a logged request, what it sent, and what it has received.
func (w *Window) Exchange(ctx context.Context, id int) (request logs.Request, sent, received Message, err error) {
	found, ok := w.events.network.Exchange(id)
	switch {
	case !ok:
		return request, sent, received, fault.InvalidArgument.Errorf("there is no request #%d, or no longer; take a number from the list of requests", id)
	case found.Sent == nil:
		return request, sent, received, provider.RequestContent
	}
	r := &redactor{opts: w.opts}
	r.learn(found.Sent)
	r.learn(found.Received)
	sent.Headers = r.headers(found.Sent)
	sent.Body, sent.Missing = r.body(ctx, found.Sent, w.opts.Secrets.InData())
	if found.Received != nil {
		received.Headers = r.headers(found.Received)
		switch {
		case !found.HasBody():
		case !found.Ended:
			received.Missing = "it is still arriving, or the page has not read it"
		case found.Failure != "":
			received.Missing = "it was broken off with " + found.Failure
		default:
			// An answer is a page's text, unless it is data that may repeat a password which was sent.
			vault, echo := w.opts.Secrets.WithTyped(), found.URL+sent.Body
			if hadSecret := secrets.HasPlaceholder(echo) || strings.Contains(echo, secrets.Hidden); hadSecret && !strings.Contains(received.Headers["content-type"], "html") {
				vault = vault.InData()
			}
			received.Body, received.Missing = r.body(ctx, found.Received, vault)
		}
	}
	return found.Request, sent, received, ctx.Err()
}

// A redactor makes the content of one exchange fit to show.
type redactor struct {
	opts        *Options
	credentials []string // from its headers; a server may echo them
}

// isCredential counts the session's own headers in, since they are often keys under any name.
func (r *redactor) isCredential(header string) bool {
	for name := range r.opts.Context.Headers {
		if strings.EqualFold(name, header) {
			return true
		}
	}
	return secrets.IsCredentialHeader(header)
}

func (r *redactor) learn(content *logs.Content) {
	if content == nil {
		return
	}
	for name, value := range content.Headers {
		// What comes before a space is a scheme, such as Bearer.
		if token := value[strings.LastIndex(value, " ")+1:]; r.isCredential(name) && len(token) >= echoMinimum {
			r.credentials = append(r.credentials, token)
		}
	}
}

func (r *redactor) text(text string, vault *secrets.Vault, limit int) (shown string, cut bool) {
	for _, credential := range r.credentials {
		text = strings.ReplaceAll(text, credential, secrets.Hidden)
	}
	// One character more tells whether there was a cut.
	text = vault.Excerpt(text, limit+1)
	cut = utf8.RuneCountInString(text) > limit
	return line.Clip(secrets.HideCredentials(text), limit), cut
}

func (r *redactor) headers(content *logs.Content) map[string]string {
	headers := map[string]string{}
	for name, value := range content.Headers {
		shown := secrets.Hidden
		if !r.isCredential(name) {
			shown, _ = r.text(value, r.opts.Secrets.InData(), headerValueLimit)
		}
		headers[r.opts.Secrets.Excerpt(name, headerValueLimit)] = shown
	}
	return headers
}

func (r *redactor) body(ctx context.Context, content *logs.Content, vault *secrets.Vault) (body, missing string) {
	data, missing := bodyOf(ctx, content, r.opts.ActionTimeout)
	switch {
	case missing != "":
		return "", missing
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return "", fmt.Sprintf("its %d bytes are not text", len(data))
	}
	body, cut := r.text(string(data), vault, bodyLimit)
	if cut {
		missing = fmt.Sprintf("it has %d bytes, and is cut at %d characters", len(data), bodyLimit)
	}
	return body, missing
}

// bodyOf asks the browser for a body, or says in words why there is none to be had.
func bodyOf(ctx context.Context, content *logs.Content, patience time.Duration) (data []byte, missing string) {
	if content.Body == nil {
		return nil, ""
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	data, err := content.Body(ctx)
	length, _ := strconv.Atoi(content.Headers["content-length"]) // zero if it is not given
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, "the page is busy or has a dialog open, and did not hand it over"
	case err != nil, len(data) == 0 && length > 0 && content.Headers["content-encoding"] == "":
		return nil, "the browser has not kept it: it was large or a file, or its page has gone"
	}
	return data, ""
}
