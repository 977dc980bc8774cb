package drive

import (
	"context"
	"errors"
	"mime"
	"path/filepath"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

const uploadLimit = 50 << 20

// Upload gives files to a file input, or to the chooser that a click on the element opens.
func (w *Window) Upload(ctx context.Context, ref string, dirs, paths []string) error {
	if len(paths) == 0 {
		return fault.InvalidArgument.Errorf("give the path of at least one file")
	}
	var payload []inpage.Args
	room := int64(uploadLimit)
	for _, path := range paths {
		data, err := files.ReadFrom(dirs, path, room)
		if err != nil {
			return err
		}
		room -= int64(len(data))
		kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(path)), ";")
		payload = append(payload, inpage.Args{"name": filepath.Base(path), "type": kind, "data": data})
	}

	return w.actOn(ctx, ref, func(ctx context.Context, e *element) error {
		w.release()
		if isInput, err := callOn[bool](ctx, e, "setFiles", inpage.Args{"files": payload}); isInput || err != nil {
			return sent(err)
		}
		w.locked(func() { w.action.uploading = true })
		if err := w.click(ctx, e, provider.Left, 1); err != nil {
			return err
		}
		chooser := read(w, func() *provider.FileChooser { return w.action.chooser })
		if chooser == nil {
			return fault.NotActionable.Errorf("%s was clicked and did not ask for a file; use upload on a file input or its button", e)
		}
		frame := chooser.Frame
		if main, _ := frameID(ctx, e.doc.tab, mainFrame); main == frame {
			frame = mainFrame
		}
		d, err := w.document(ctx, e.doc.tab, frame)
		if err != nil {
			return err
		}
		set, err := call[bool](ctx, d, "setFiles", inpage.Args{"files": payload}, chooser.Input)
		if err == nil && !set {
			err = errors.New("the page's file input is gone")
		}
		return sent(e.explain(err))
	})
}
