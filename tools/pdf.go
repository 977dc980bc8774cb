package tools

import (
	"context"
	"fmt"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/session"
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
	where, err := store.SavePDF(ctx, c.currentURL(), pdf)
	if err != nil {
		return Result{}, fault.SaveFailed.Errorf("%w", err)
	}
	return Result{Text: fmt.Sprintf("PDF, %d bytes, saved to %s", len(pdf), line.Flatten(where)), Value: File(where)}, nil
}

func (c *call) currentURL() string { return (*session.Session)(c.session).URL() }
