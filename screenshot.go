package browser

import (
	"context"
	"image"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/session"
)

// ScreenshotOptions say what to take a picture of. The default is the viewport.
type ScreenshotOptions struct {
	// FullPage takes the page's whole height, at the viewport's width.
	FullPage bool
	// Ref takes one element.
	Ref string
	// Labels draws each control's ref on the picture.
	Labels bool
	// MaxSide, if not zero, shrinks the picture until neither side is longer.
	MaxSide int
	// Preview also makes [Screenshot.Preview].
	Preview bool
	// Region, if not zero, takes that part of the viewport, in CSS pixels.
	Region image.Rectangle
}

// A Screenshot is a picture of a page.
type Screenshot struct {
	PNG           []byte
	Width, Height int
	// Cut says that the bottom is missing, because the picture would have more than 160 million pixels or about 128 MiB.
	Cut bool
	// Pending is "fonts" or "images" if some had not loaded within the action timeout.
	Pending string
	// Missing says in words what else the picture lacks, such as sections that
	// show only while they are scrolled to. It is empty for a whole picture.
	Missing string
	// Preview, if asked for, is a PNG for a model: at most 2,000 pixels a side and 3.5 MB.
	// It shows the first PreviewRows of Height: all, unless the text would be too small to read.
	Preview     []byte
	PreviewRows int
}

// Screenshot takes a picture of the current tab once its fonts have loaded, and
// for a full page its images too. A full page is scrolled through first, and
// its scroll position is put back. The options may be nil.
func (s *Session) Screenshot(ctx context.Context, opts *ScreenshotOptions) (*Screenshot, error) {
	if opts == nil {
		opts = &ScreenshotOptions{}
	}
	if opts.MaxSide < 0 {
		return nil, fault.InvalidArgument.Errorf("MaxSide cannot be negative")
	}
	if opts.Region != (image.Rectangle{}) && (opts.FullPage || opts.Ref != "") {
		return nil, fault.InvalidArgument.Errorf("a region is a part of the viewport, and goes with no ref or full page")
	}
	return session.Read(ctx, s.engine(), "screenshot", func(ctx context.Context, w *drive.Window) (*Screenshot, error) {
		picture, err := w.Screenshot(ctx, drive.Shot(*opts))
		return (*Screenshot)(&picture), err
	})
}
