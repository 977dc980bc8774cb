package playwright

import (
	"context"
	"errors"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func requestContent(r pw.Request) provider.Content {
	return provider.Content{ID: requestID(r), Headers: r.Headers(), Body: func(ctx context.Context) ([]byte, error) {
		body, err := r.PostDataBuffer()
		if err != nil || len(body) > 0 || r.Method() == "GET" {
			return body, err
		}
		// Playwright has nothing of a body that is read from a file.
		if length, _ := await(ctx, func() (string, error) { return r.HeaderValue("content-length") }); length != "" && length != "0" {
			return nil, errors.New("the body was not kept")
		}
		return nil, nil
	}}
}

func responseContent(r pw.Response) provider.Content {
	return provider.Content{ID: requestID(r.Request()), Response: true, Headers: r.Headers(), Body: func(ctx context.Context) ([]byte, error) {
		body, err := await(ctx, r.Body)
		return devtools.MendText(r.Headers()["content-type"], body), err
	}}
}
