package drive

import (
	"cmp"
	"context"
	"errors"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// A Print says how to print. The zero value leaves all to the page's CSS.
type Print struct {
	// Paper and Margin are the size and the margin of an @page rule.
	Paper, Margin string
	provider.PrintOptions
}

// PDF prints the current tab.
func (w *Window) PDF(ctx context.Context, how Print) (pdf []byte, err error) {
	err = w.documents.withMain(ctx, w.opts.ActionTimeout, func(d *Document) error {
		printOut, err := w.printer(d.tab.Page, how.PrintOptions)
		if err = cmp.Or(err, w.opts.loadFailure(d.tab)); err != nil {
			return err
		}
		pending, err := d.AwaitImages(ctx, w.opts.ActionTimeout)
		if err != nil {
			return err
		}
		if pending != "" {
			w.opts.Notes.Addf("some %s had not loaded", pending)
		}
		// Only a rule of CSS can overrule the page's own.
		if how.Paper != "" || how.Margin != "" {
			if err := d.SetPaper(ctx, how.Paper, how.Margin); err != nil {
				return err
			}
			defer d.SetPaper(context.WithoutCancel(ctx), "", "") //nolint:errcheck // it fails only with the document
		}
		// Not supervised: a long document keeps its page busy, which would pass for a freeze.
		bounded, cancel := context.WithTimeout(ctx, w.opts.NavigationTimeout)
		defer cancel()
		switch pdf, err = printOut(bounded); {
		case errors.Is(err, provider.ErrNoSuchPages):
			return fault.InvalidArgument.Errorf("%w", err)
		case err != nil && ctx.Err() == nil && bounded.Err() != nil:
			if obstacle := w.calls.commandObstacle(d.tab); obstacle != nil {
				return obstacle
			}
			return fault.ActionTimeout.Errorf("the page was not printed after %v; a longer navigation timeout gives it more time", w.opts.NavigationTimeout)
		}
		return w.calls.explain(ctx, d.tab, err)
	})
	return pdf, asInvalid(err)
}

// printer asks no more of a provider than the options need.
func (w *Window) printer(page provider.Page, opts provider.PrintOptions) (func(context.Context) ([]byte, error), error) {
	if opts.Scale == 0 && opts.Pages == nil && opts.Header+opts.Footer == "" {
		plain, err := need[provider.Printer](w.opts, page, provider.Printing)
		return func(ctx context.Context) ([]byte, error) { return plain.PDF(ctx) }, err
	}
	able, err := need[provider.SettingsPrinter](w.opts, page, provider.PrintSettings)
	return func(ctx context.Context) ([]byte, error) { return able.Print(ctx, opts) }, err
}
