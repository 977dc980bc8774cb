package drive

import (
	"bytes"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"golang.org/x/net/html"

	"github.com/browser/browser/internal/lazy"
)

// Only a list's own items start at the margin.
var (
	bulletMarker = lazy.Regexp(`(?m)^- `)
	numberMarker = lazy.Regexp(`(?m)^(\d+)\. `)
)

// separateLists returns a renderer that drops the comment which the converter
// puts between two lists. Markdown starts a new list where the marker changes,
// so every other one gets "*" or "1)" instead.
func separateLists() converter.HandleRenderFunc {
	var previous *html.Node // the list before the comment that was just passed
	changed := map[*html.Node]bool{}
	return func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
		if n.Type == html.CommentNode { // the page's own never get here
			previous = n.PrevSibling
			return converter.RenderSuccess
		}
		if previous == nil || n.Type != html.ElementNode || n.Data != "ul" && n.Data != "ol" {
			return converter.RenderTryNext
		}
		before := previous
		previous = nil
		var list bytes.Buffer
		ctx.RenderNodes(ctx, &list, n)
		text := list.Bytes()
		if len(text) == 0 {
			changed[n] = changed[before]
		} else if changed[n] = !changed[before]; changed[n] {
			text = numberMarker().ReplaceAll(bulletMarker().ReplaceAll(text, []byte("* ")), []byte("$1) "))
		}
		_, _ = w.Write(text) // to memory
		return converter.RenderSuccess
	}
}
