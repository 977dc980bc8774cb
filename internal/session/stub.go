package session

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"runtime/debug"
	"strings"

	"github.com/browser/browser/provider"
)

// survivingPanics returns a stub that fails its request where the given one panics,
// as net/http does: it runs on a provider's goroutine, where the caller cannot recover.
func (s *Session) survivingPanics(stub func(provider.Request) *provider.Response) func(provider.Request) *provider.Response {
	return func(request provider.Request) (response *provider.Response) {
		defer func() {
			cause := recover()
			if cause == nil {
				return
			}
			response = &provider.Response{Status: http.StatusInternalServerError, Fail: true}
			if cause != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
				s.log.Error("stub panicked", "url", s.options.Secrets.Mask(request.URL), "stack", string(debug.Stack()))
				s.options.Notes.Addf("the request %s failed, because its stub panicked: %v", s.options.Notes.Quote(request.URL), cause)
			}
		}()
		return stub(request)
	}
}

func stubOf(answer func(*http.Request) *http.Response) func(provider.Request) *provider.Response {
	return func(from provider.Request) *provider.Response {
		request, err := http.NewRequestWithContext(context.Background(), from.Method, from.URL, bytes.NewReader(from.Body))
		if err != nil {
			return nil
		}
		for name, value := range from.Headers {
			request.Header.Set(name, value)
		}
		response := answer(request)
		if response == nil {
			return nil
		}
		result := &provider.Response{Status: cmp.Or(response.StatusCode, http.StatusOK), Headers: map[string]string{}}
		for name, values := range response.Header {
			result.Headers[name] = strings.Join(values, "\n")
		}
		if response.Body != nil {
			defer response.Body.Close()
			result.Body, _ = io.ReadAll(response.Body) // the page gets what there was, as from a dropped connection
		}
		return result
	}
}
