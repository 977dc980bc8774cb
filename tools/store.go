package tools

import (
	"context"
	"strings"

	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/result"
)

// A Store keeps the screenshots that the tools take. Calls may be concurrent.
type Store interface {
	// Save keeps a picture of the page at url, and returns where, for the model.
	// The page chooses its URL, so it is not safe as a file name.
	Save(ctx context.Context, url string, png []byte) (string, error)
}

// A PDFStore is a [Store] that keeps PDFs too. With any other, the pdf tool is refused.
type PDFStore interface {
	// SavePDF is [Store.Save] for a PDF.
	SavePDF(ctx context.Context, url string, pdf []byte) (string, error)
}

// Dir is a [Store] that writes "screenshot-<slug>-<n>.png" and "pdf-<slug>-<n>.pdf" files to a folder.
// The slug leaves out the query and the fragment, which may hold a token.
type Dir string

// Save implements [Store].
func (d Dir) Save(_ context.Context, url string, png []byte) (string, error) {
	return d.write("screenshot", url, ".png", png)
}

// SavePDF implements [PDFStore].
func (d Dir) SavePDF(_ context.Context, url string, pdf []byte) (string, error) {
	return d.write("pdf", url, ".pdf", pdf)
}

func (d Dir) write(operation, url, extension string, data []byte) (string, error) {
	if at := strings.IndexAny(url, "?#"); at >= 0 {
		url = url[:at]
	}
	return files.Save(string(d), result.Name{Operation: operation, URL: url, Extension: extension}.File, data)
}

// A File is where a [Store] has put something.
type File string
