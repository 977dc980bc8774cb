package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3/option"
)

const errorBodyLimit = 64 << 10

// A refusal is the last response, if that was an error. The SDK reads only errors in OpenAI's own shape.
type refusal struct {
	status int
	body   []byte
}

func (r *refusal) record(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	*r = refusal{}
	response, err := next(request)
	if err != nil || response.StatusCode < http.StatusBadRequest {
		return response, err
	}
	r.status = response.StatusCode
	r.body, _ = io.ReadAll(io.LimitReader(response.Body, errorBodyLimit)) // a part is better than nothing
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(r.body))
	return response, nil
}

// errorMessage finds the words in an error's body: plain text, or a JSON string at any depth of the usual keys.
func errorMessage(body []byte) string {
	var value any
	if json.Unmarshal(body, &value) == nil {
		return messageIn(value)
	}
	if text := strings.TrimSpace(string(body)); !strings.HasPrefix(text, "<") { // a proxy's HTML says no more than its status
		return text
	}
	return ""
}

func messageIn(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case map[string]any:
		return cmp.Or(messageIn(v["message"]), messageIn(v["error"]), messageIn(v["detail"]))
	case []any:
		if len(v) > 0 {
			return messageIn(v[0])
		}
	}
	return ""
}
