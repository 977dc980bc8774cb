package browser

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/provider"
)

// PrintOptions say how [Session.Print] prints. What they leave out is as the page's CSS asks, or else on Letter with margins of 1 cm.
type PrintOptions struct {
	// Paper is a size of CSS's @page: "A4", "letter landscape", "80mm 200mm".
	Paper string
	// Margin is one of CSS: "20mm", "1in 0.5in".
	Margin string
	// Scale is from 0.1 to 2.
	Scale float64
	// Pages are the ones to keep, counted from 1: "1-3, 7".
	Pages string
	// Header and Footer are HTML for the top and the bottom margin of each page, which must have room for them.
	// They load nothing, and have none of the page's styles. An element of the class pageNumber,
	// totalPages, title or date gets that as its text. Firefox has neither.
	Header, Footer string
}

// Print returns the current tab as a PDF, with its print styles and backgrounds,
// once its fonts and images have loaded. Secrets are not hidden in it. The options may be nil.
func (s *Session) Print(ctx context.Context, opts *PrintOptions) ([]byte, error) {
	opts = cmp.Or(opts, &PrintOptions{})
	if usable := opts.Scale == 0 || opts.Scale >= 0.1 && opts.Scale <= 2; !usable {
		return nil, fault.InvalidArgument.Errorf("Scale %v is not from 0.1 to 2", opts.Scale)
	}
	pages, err := pageRanges(opts.Pages)
	if err != nil {
		return nil, err
	}
	how := drive.Print{Paper: opts.Paper, Margin: opts.Margin, PrintOptions: provider.PrintOptions{Scale: opts.Scale, Pages: pages, Header: opts.Header, Footer: opts.Footer}}
	return session.Read(ctx, s.engine(), "pdf", func(ctx context.Context, w *drive.Window) ([]byte, error) { return w.PDF(ctx, how) })
}

// PDF is [Session.Print] with no options.
func (s *Session) PDF(ctx context.Context) ([]byte, error) { return s.Print(ctx, nil) }

func pageRanges(list string) (ranges []string, err error) {
	for given := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		from, to, isRange := strings.Cut(given, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.Atoi(strings.TrimSpace(from))
		last, errLast := strconv.Atoi(strings.TrimSpace(to))
		if errFirst != nil || errLast != nil || first < 1 || last < first {
			return nil, fault.InvalidArgument.Errorf("Pages has %.60q, which is neither a page from 1 nor a range such as 2-5", strings.TrimSpace(given))
		}
		ranges = append(ranges, strconv.Itoa(first)+"-"+strconv.Itoa(last))
	}
	return ranges, nil
}
