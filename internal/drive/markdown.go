package drive

import (
	"context"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	dom "golang.org/x/net/html"

	"github.com/browser/browser/internal/inpage"
)

// Markdown returns what the current tab shows, or the subtree of ref if that is not empty.
func (r Reader) Markdown(ctx context.Context, ref string) (string, error) {
	ref, err := r.Resolve(ctx, ref)
	if err != nil {
		return "", err
	}
	var html strings.Builder
	if err := r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		html.Reset()
		if _, _, err := main.tree(ctx, 0); err != nil { // finds the frames and closed shadow roots
			return err
		}
		if ref == "" {
			return main.writeHTML(ctx, &html, nil)
		}
		e, err := r.documents.element(ref)
		if err != nil {
			return err
		}
		return e.Explain(e.Doc.writeHTML(ctx, &html, &e.Target))
	}); err != nil {
		return "", err
	}
	conv := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve)),
	))
	conv.Register.Renderer(separateLists(), converter.PriorityEarly)
	// Markup, indentation and quotation marks would split a secret.
	conv.Register.PreRenderer(func(_ converter.Context, doc *dom.Node) { r.opts.Secrets.MaskHTML(doc) }, converter.PriorityEarly)
	markdown, err := conv.ConvertString(html.String(), converter.WithContext(ctx))
	return r.opts.Secrets.Mask(markdown), err
}

// HTML returns the markup of the current tab as it is now, or that of the element of ref if that is not empty.
func (r Reader) HTML(ctx context.Context, ref string) (markup string, err error) {
	if ref, err = r.Resolve(ctx, ref); err != nil {
		return "", err
	}
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(main *Document) error {
		if err := r.opts.loadFailure(main.tab); err != nil {
			return err
		}
		if ref == "" {
			markup, err = main.Markup(ctx, nil)
			return err
		}
		e, err := r.documents.element(ref)
		if err == nil {
			markup, err = e.Doc.Markup(ctx, &e.Target)
		}
		return e.Explain(err)
	})
	return r.opts.Secrets.InData().Mask(markup), asInvalid(err)
}

func (d *Document) writeHTML(ctx context.Context, html *strings.Builder, target *inpage.Target) error {
	content, err := d.Content(ctx, target)
	for _, piece := range content.Pieces {
		html.WriteString(piece.HTML)
		// A frame that cannot be read just now is left out.
		if child := d.child(piece.Frame); child != nil {
			_ = child.writeHTML(ctx, html, nil)
		}
	}
	if content.Cut {
		html.WriteString("<p>(The page is too large or too deep to read to its end, and was cut.)</p>")
	}
	return err
}
