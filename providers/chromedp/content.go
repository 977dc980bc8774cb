package chromedp

import (
	"context"
	"fmt"
	"strconv"

	"github.com/chromedp/cdproto/network"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// enableNetwork bounds the bodies that the browser keeps for a target, and those that it sends us unasked.
// It may keep a text at two bytes a character.
func enableNetwork() devtools.Command {
	total, each, unasked := int64(40<<20), int64(20<<20), int64(32<<10)
	return devtools.With(network.Enable, network.EnableParams{MaxTotalBufferSize: &total, MaxResourceBufferSize: &each, MaxPostDataSize: &unasked})
}

func requestContent(s *session, id network.RequestID, request *network.Request) provider.Content {
	content := provider.Content{ID: string(id), Headers: headersOf(request.Headers)}
	if !request.HasPostData {
		return content
	}
	// A form's body is gone from the browser after a redirect, so a small one is kept here.
	const keptLimit = 32 << 10
	var kept []byte
	whole := len(request.PostDataEntries) > 0
	for _, part := range request.PostDataEntries {
		whole = whole && len(part.Bytes) > 0 && len(kept)+len(part.Bytes) <= keptLimit
		if whole {
			kept = append(kept, part.Bytes...)
		}
	}
	content.Body = func(ctx context.Context) ([]byte, error) {
		if whole {
			return kept, nil
		}
		sent, err := devtools.Call(ctx, s, network.GetRequestPostData, network.GetRequestPostDataParams{RequestID: id})
		return sent.PostData, err
	}
	return content
}

func responseContent(s *session, id network.RequestID, response *network.Response) provider.Content {
	kind := response.MimeType + "; charset=" + strconv.Quote(response.Charset)
	return provider.Content{ID: string(id), Response: true, Headers: headersOf(response.Headers), Body: func(ctx context.Context) ([]byte, error) {
		received, err := devtools.Call(ctx, s, network.GetResponseBody, network.GetResponseBodyParams{RequestID: id})
		return devtools.MendText(kind, received.Body), err
	}}
}

func headersOf(from network.Headers) map[string]string {
	headers := make(map[string]string, len(from))
	for name, value := range from {
		headers[name] = fmt.Sprint(value)
	}
	return headers
}
