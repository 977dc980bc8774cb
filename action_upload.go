package browser

import (
	"context"
	"mime"
	"path/filepath"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/inpage"
)

const uploadLimit = 50 << 20

// Upload gives files from [Config.UploadDirs] to a file input, or to the chooser
// that a click on the element opens. Together they may have 50 MiB.
func (s *Session) Upload(ctx context.Context, ref string, paths ...string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "upload", Ref: ref, Paths: paths})
}

func init() { verbs["upload"] = verb{plan: planUpload} }

func planUpload(s *Session, step Step) (*drive.Action, error) {
	payload, err := readUploads(s.pool.UploadDirs, step.Paths)
	if err != nil {
		return nil, err
	}
	click, _ := planClick(s, Step{Ref: step.Ref})
	var isInput bool
	return &drive.Action{
		Ref: step.Ref, NeedsRef: true,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if isInput, err = r.Doc.IsFileInput(ctx, r.Element.Target); isInput || err != nil {
				return err
			}
			r.ExpectChooser()
			return click.Aim(ctx, r)
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			if isInput {
				return r.Element.Explain(r.Doc.SetFiles(ctx, r.Element.Target, payload))
			}
			return click.Send(ctx, r)
		},
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			if isInput {
				return drive.Done, nil
			}
			d, input, err := r.Chooser(ctx)
			if d == nil && err == nil {
				err = fault.NotActionable.Errorf("%s was clicked and did not ask for a file; use upload on a file input or its button", r.Element)
			}
			return &drive.Action{Send: func(ctx context.Context, r *drive.Run) error {
				return r.Element.Explain(d.AnswerChooser(ctx, input, payload))
			}}, err
		},
	}, nil
}

func readUploads(dirs, paths []string) (payload []inpage.File, err error) {
	if len(paths) == 0 {
		return nil, fault.InvalidArgument.Errorf("give the path of at least one file")
	}
	room := int64(uploadLimit)
	for _, path := range paths {
		data, err := files.ReadFrom(dirs, path, room)
		if err != nil {
			return nil, err
		}
		room -= int64(len(data))
		kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(path)), ";")
		payload = append(payload, inpage.File{Name: filepath.Base(path), Type: kind, Data: data})
	}
	return payload, nil
}
