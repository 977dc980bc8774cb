package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
)

// AskPort asks a debugging port for the browser's socket. That is empty if the answer names none.
func AskPort(ctx context.Context, port *url.URL, headers map[string]string) (status int, socket string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, port.JoinPath("json/version").String(), nil)
	if err != nil {
		return 0, "", err
	}
	request.Close = true
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", errors.Unwrap(err) // without the URL, which may hold a token
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version)
	return response.StatusCode, version.WebSocketDebuggerURL, nil
}
