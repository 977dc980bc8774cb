package drive

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

const (
	// responseLimit is the largest body that every provider of ours keeps.
	responseLimit = 8 << 20
	// requestsNamed is how many requests an error lists.
	requestsNamed = 10
)

// A Response is an answer as the server gave it.
type Response struct {
	logs.Request
	Headers map[string]string
	Body    []byte
}

// Responses returns the answers to the requests that match a pattern of [http.ServeMux], and
// that have begun since the latest action did. It waits until there is one, and all have ended.
func (w *Window) Responses(ctx context.Context, pattern string) ([]Response, error) {
	matches, err := matcher(pattern)
	if err != nil {
		return nil, err
	}
	var found []logs.Exchange
	if err := settle.Poll(ctx, settle.SystemClock{}, w.opts.NavigationTimeout, func(int) (bool, error) {
		recent, all := w.events.network.After(w.beforeInput)
		found = slices.DeleteFunc(slices.Clone(recent), func(e logs.Exchange) bool { return e.IsRedirect() || !matches(e.Request) })
		switch unended := slices.IndexFunc(found, func(e logs.Exchange) bool { return !e.Ended }); {
		case !all:
			return true, fault.InvalidArgument.Errorf("more requests have begun since the latest action than the %d that are kept; SessionOptions.Block makes them fewer", len(recent))
		case unended >= 0:
			return false, fault.ActionTimeout.Errorf("after %v, this is still arriving, or the page has not read it: %s", w.opts.NavigationTimeout, found[unended].Line())
		case len(found) == 0:
			return false, fault.ActionTimeout.Errorf("nothing has matched %q in %v. Since the latest action began, %s", pattern, w.opts.NavigationTimeout, listed(recent))
		}
		return true, nil
	}); err != nil {
		return nil, err
	}
	responses := make([]Response, len(found))
	for i, e := range found {
		if responses[i], err = w.response(ctx, e); err != nil {
			return nil, err
		}
	}
	return responses, nil
}

func (w *Window) response(ctx context.Context, e logs.Exchange) (response Response, err error) {
	switch {
	case e.Sent == nil:
		return response, provider.RequestContent
	case e.Received == nil || e.Failure != "" && e.HasBody():
		return response, fault.NavigationFailed.Errorf("%s %s: %w", e.Method, w.opts.Notes.Quote(e.URL), provider.NetworkError(e.Failure))
	}
	response = Response{Request: e.Request, Headers: maps.Clone(e.Received.Headers)}
	missing := ""
	if e.HasBody() {
		response.Body, missing = bodyOf(ctx, e.Received, w.opts.NavigationTimeout)
	}
	switch size := len(response.Body); {
	case size > responseLimit:
		missing = fmt.Sprintf("it has %d bytes", size)
	// Chromium gives no error for what went straight into a blob.
	case size == 0 && missing == "" && e.HasBody():
		missing = "the browser has not kept it, perhaps because the page took it as a blob"
	}
	if missing != "" {
		return response, fault.BrowserFailed.Errorf("there is no body for %s: %s (the limit is %d MiB)", e.Line(), missing, responseLimit>>20)
	}
	return response, nil
}

func listed(exchanges []logs.Exchange) string {
	if len(exchanges) == 0 {
		return "there has been no request"
	}
	var lines []string
	for _, e := range exchanges[max(0, len(exchanges)-requestsNamed):] {
		lines = append(lines, e.Line())
	}
	return "the last requests were: " + strings.Join(lines, "; ")
}

func matcher(pattern string) (matches func(logs.Request) bool, err error) {
	defer func() {
		if cause := recover(); cause != nil { // a mux has no other way to refuse a pattern
			err = fault.InvalidArgument.Errorf("give a pattern of http.ServeMux, such as GET /api/items/{id}: %v", cause)
		}
	}()
	mux := http.NewServeMux()
	mux.Handle(pattern, mux)
	if strings.ContainsAny(pattern, "?*") || strings.Contains(pattern, "://") {
		return nil, fault.InvalidArgument.Errorf("the pattern %q is one of http.ServeMux, which has no scheme, no query and no *; {name} stands for a part of the path, and a final / for the rest", pattern)
	}
	return func(r logs.Request) bool {
		request, err := http.NewRequestWithContext(context.Background(), r.Method, r.URL, nil)
		if err != nil {
			return false
		}
		// A preflight is the browser's own.
		_, matched := mux.Handler(request)
		return matched != "" && r.Method != http.MethodOptions
	}, nil
}
