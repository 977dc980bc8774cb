package devtools

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/page"

	"github.com/browser/browser/provider"
)

// PDF implements provider.Printer.
func (p *Page) PDF(ctx context.Context) ([]byte, error) { return p.Print(ctx, provider.PrintOptions{}) }

// Print implements provider.SettingsPrinter.
func (p *Page) Print(ctx context.Context, opts provider.PrintOptions) ([]byte, error) {
	tab, err := p.Tab(ctx)
	if err != nil {
		return nil, err
	}
	params := page.PrintToPDFParams{PrintBackground: True(), PreferCSSPageSize: True(), Scale: opts.Scale, PageRanges: strings.Join(opts.Pages, ",")}
	if opts.Header != "" || opts.Footer != "" {
		params.DisplayHeaderFooter, params.HeaderTemplate, params.FooterTemplate = True(), legible(opts.Header), legible(opts.Footer)
	}
	printed, err := Call(ctx, tab, page.PrintToPDF, params)
	if err != nil && strings.Contains(err.Error(), "Page range exceeds") {
		return nil, provider.ErrNoSuchPages
	}
	return printed.Data, err
}

// legible gives a template a size and a width. Chromium's own has a font of one pixel, and an empty one shows the date.
func legible(template string) string {
	return `<div style="font: 9pt sans-serif; width: 100%; text-align: center; -webkit-print-color-adjust: exact">` + template + `</div>`
}
