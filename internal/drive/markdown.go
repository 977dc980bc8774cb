package drive

import (
	"context"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"

	"github.com/browser/browser/internal/inpage"
)

// Markdown returns what the current tab shows, or the subtree of ref if that is not empty.
func (w *Window) Markdown(ctx context.Context, ref string) (string, error) {
	var html strings.Builder
	if err := w.withMain(ctx, w.ActionTimeout, func(main *document) error {
		html.Reset()
		if _, _, err := main.tree(ctx, 0); err != nil { // finds the frames and closed shadow roots
			return err
		}
		if ref == "" {
			return main.writeHTML(ctx, &html, nil)
		}
		e, err := w.element(ref)
		if err != nil {
			return err
		}
		return e.explain(e.doc.writeHTML(ctx, &html, inpage.Args{"target": e.binding()}))
	}); err != nil {
		return "", err
	}
	markdown, err := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve)),
	)).ConvertString(html.String(), converter.WithContext(ctx))
	return w.Secrets.Mask(markdown), err
}

func (d *document) writeHTML(ctx context.Context, html *strings.Builder, args inpage.Args) error {
	result, err := call[struct {
		Pieces []any
		Cut    bool
	}](ctx, d, "readable", args)
	for _, piece := range result.Pieces {
		switch piece := piece.(type) {
		case string:
			html.WriteString(piece)
		case float64:
			// A frame that cannot be read just now is left out.
			if child := d.child(int(piece)); child != nil {
				_ = child.writeHTML(ctx, html, nil)
			}
		}
	}
	if result.Cut {
		html.WriteString("<p>(The page is too large or too deep to read to its end, and was cut.)</p>")
	}
	return err
}
