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

// Dir is a [Store] that writes "screenshot-<slug>-<n>.png" files to a folder.
// The slug leaves out the query and the fragment, which may hold a token.
type Dir string

// Save implements [Store].
func (d Dir) Save(_ context.Context, url string, png []byte) (string, error) {
	if at := strings.IndexAny(url, "?#"); at >= 0 {
		url = url[:at]
	}
	return files.Save(string(d), result.Name{Operation: "screenshot", URL: url, Extension: ".png"}.File, png)
}

// A File is where a [Store] has put something.
type File string
