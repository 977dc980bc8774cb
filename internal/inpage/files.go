package inpage

import (
	"context"
	"mime"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/provider"
)

// filePart is how many bytes one call carries. Each program on the way holds several copies of a message.
const filePart = 256 << 10

// A FileTaker says how an element takes files.
type FileTaker struct {
	// Input says that it is a file input, which the methods below then mean.
	Input, Multiple, Folder bool
	// Zone says that it listens for a drop, and not for a click.
	Zone bool
}

// FileTaker looks at an element.
func (a Actor) FileTaker(ctx context.Context, target Target) (FileTaker, error) {
	return call[FileTaker](ctx, a.script, "fileTaker", args{"target": target})
}

// ChooserTaker looks at the input that has opened a file chooser.
func (a Actor) ChooserTaker(ctx context.Context, input provider.NodeID) (FileTaker, error) {
	return call[FileTaker](ctx, a.script, "fileTaker", nil, input)
}

// FileInput returns the provider's name for the input.
func (a Actor) FileInput(ctx context.Context) (provider.NodeID, error) {
	return onlyNode(a.script.Inspect(ctx, "fileInput", "null"))
}

// SetFiles gives files to the input.
func (a Actor) SetFiles(ctx context.Context, files []provider.File) error {
	for i, file := range files {
		kind, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(file.Path)), ";")
		options := args{"type": kind, "lastModified": file.Modified.UnixMilli()}
		parts := slices.Collect(slices.Chunk(file.Data, filePart))
		if len(parts) == 0 {
			parts = [][]byte{{}}
		}
		for _, part := range parts {
			if err := do(ctx, a.script, "addFilePart", args{"index": i, "name": file.Path, "options": options, "data": part}); err != nil {
				return err
			}
		}
	}
	return do(ctx, a.script, "setFiles", nil)
}

// AcceptsDrop reports whether the page would take what is being dragged over it.
func (a Actor) AcceptsDrop(ctx context.Context) (bool, error) {
	return call[bool](ctx, a.script, "acceptsDrop", nil)
}

// AwaitFolder waits a while for the browser to list the folder that the input has been given.
func (a Actor) AwaitFolder(ctx context.Context, patience time.Duration) error {
	return do(ctx, a.script, "folderListed", args{"patience": patience.Milliseconds()})
}
