package devtools

import (
	"context"

	"github.com/chromedp/cdproto/page"
)

// PDF implements provider.Printer.
func (p *Page) PDF(ctx context.Context) ([]byte, error) {
	tab, err := p.Tab(ctx)
	if err != nil {
		return nil, err
	}
	printed, err := Call(ctx, tab, page.PrintToPDF, page.PrintToPDFParams{PrintBackground: True(), PreferCSSPageSize: True()})
	return printed.Data, err
}
