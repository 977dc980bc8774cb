package drive

import (
	"context"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// PDF prints the current tab.
func (w *Window) PDF(ctx context.Context) (pdf []byte, err error) {
	err = w.documents.withMain(ctx, w.opts.ActionTimeout, func(d *Document) error {
		printer, err := need[provider.Printer](w.opts, d.tab.Page, provider.Printing)
		if err != nil {
			return err
		}
		pending, err := d.AwaitImages(ctx, w.opts.ActionTimeout)
		if err != nil {
			return err
		}
		if pending != "" {
			w.opts.Notes.Addf("some %s had not loaded", pending)
		}
		// Not supervised: a long document keeps its page busy, which would pass for a freeze.
		bounded, cancel := context.WithTimeout(ctx, w.opts.NavigationTimeout)
		defer cancel()
		if pdf, err = printer.PDF(bounded); err != nil && ctx.Err() == nil && bounded.Err() != nil {
			if obstacle := w.calls.commandObstacle(d.tab); obstacle != nil {
				return obstacle
			}
			return fault.ActionTimeout.Errorf("the page was not printed after %v; a longer navigation timeout gives it more time", w.opts.NavigationTimeout)
		}
		return w.calls.explain(ctx, d.tab, err)
	})
	return pdf, err
}
