package tools

import (
	"context"
	"fmt"
	"slices"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
)

func (c *call) pdf(ctx context.Context) (Result, error) {
	store, ok := c.opts.Store.(PDFStore)
	if !ok {
		return Result{}, fault.Unsupported.Errorf("the store keeps no PDFs, since it is no tools.PDFStore; take a screenshot")
	}
	pdf, err := c.session.PDF(ctx)
	if err != nil {
		return Result{}, err
	}
	address, err := c.currentURL(ctx)
	if err != nil {
		return Result{}, err
	}
	where, err := store.SavePDF(ctx, address, pdf)
	if err != nil {
		return Result{}, fault.SaveFailed.Errorf("%w", err)
	}
	return Result{Text: fmt.Sprintf("PDF, %d bytes, saved to %s", len(pdf), line.Flatten(where)), Value: File(where)}, nil
}

func (c *call) currentURL(ctx context.Context) (string, error) {
	tabs, err := c.session.Tabs(ctx)
	if err != nil {
		return "", err
	}
	return tabs[max(0, slices.IndexFunc(tabs, func(t browser.Tab) bool { return t.Current }))].URL, nil
}
