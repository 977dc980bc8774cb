package firefox

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"context"
	"io"

	"github.com/browser/browser/provider"
)

func (t *tab) PDF(ctx context.Context) ([]byte, error) { return t.Print(ctx, provider.PrintOptions{}) }

func (t *tab) Print(ctx context.Context, opts provider.PrintOptions) ([]byte, error) {
	if opts.Header != "" || opts.Footer != "" {
		return nil, provider.PageHeaders
	}
	var printed struct{ Data []byte }
	err := t.call(ctx, "browsingContext.print", params{
		"context": t.id, "background": true, "scale": cmp.Or(opts.Scale, 1), "shrinkToFit": opts.Scale == 0, "pageRanges": append([]string{}, opts.Pages...),
	}, &printed)
	if err == nil && opts.Pages != nil && paintsNothing(printed.Data) {
		return nil, provider.ErrNoSuchPages
	}
	return printed.Data, err
}

// paintsNothing tells the page that Firefox makes of a range past the end. A document's own has at least its background.
func paintsNothing(pdf []byte) bool {
	_, first, _ := bytes.Cut(pdf, []byte("stream\n"))
	stream, err := zlib.NewReader(bytes.NewReader(first))
	if err != nil {
		return false
	}
	content, _ := io.ReadAll(io.LimitReader(stream, 100)) // an error leaves too little to match
	_, drawing, _ := bytes.Cut(content, []byte(" cm\n"))
	return string(drawing) == "q\nQ\n"
}
