package action

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

const uploadLimit = 50 << 20

// Upload gives files or a folder to a file input, to the chooser that a click opens, or to a drop zone.
type Upload struct {
	unchecked
	Ref   string
	Paths []string
}

// Redacted implements [Action].
func (u Upload) Redacted(*Scope) Step { return Step{Action: "upload", Ref: u.Ref, Paths: u.Paths} }

// Plan implements [Action].
func (u Upload) Plan(s *Scope) (*drive.Action, error) {
	if len(u.Paths) == 0 {
		return nil, fault.InvalidArgument.Errorf("give the path of at least one file")
	}
	load, room := &uploading{given: len(u.Paths)}, int64(uploadLimit)
	for _, path := range u.Paths {
		found, err := files.ReadFrom(s.UploadDirs, path, room)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			room -= int64(len(file.Data))
		}
		if load.files = append(load.files, found...); strings.Contains(found[0].Path, "/") {
			load.folders++
		}
	}
	click, err := Click{Ref: u.Ref}.Plan(s)
	return load.action(click), err
}

// An uploading is an upload under way.
type uploading struct {
	files          []provider.File
	given, folders int // how many paths there were, and how many of them are folders
}

// action gives the files to the element of a click, which it makes only to open a chooser.
func (u *uploading) action(click *drive.Action) *drive.Action {
	var taker inpage.FileTaker
	var zone inpage.Aim
	return &drive.Action{
		Ref: click.Ref, NeedsRef: true, VerifiesAlways: true,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			switch taker, err = r.Doc.FileTaker(ctx, r.Element.Target); {
			case err != nil:
				return err
			case taker.Input:
				return u.fits(taker)
			case taker.Zone:
				zone, err = r.Element.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt, Press: true})
				return err
			}
			r.ExpectChooser()
			return click.Aim(ctx, r)
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			switch {
			case taker.Input:
				return u.giveTo(ctx, r, r.Doc)
			case taker.Zone:
				return u.drop(ctx, r, zone.Point, "does not take a drop")
			}
			return click.Send(ctx, r)
		},
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			if taker.Input || taker.Zone {
				return drive.Done, nil
			}
			return u.afterClick(ctx, r)
		},
	}
}

// afterClick answers the chooser that has opened. Without one it tries a drop, for a zone whose listener is elsewhere.
func (u *uploading) afterClick(ctx context.Context, r *drive.Run) (*drive.Action, error) {
	const noChooser = "was clicked and did not ask for a file"
	d, input, err := r.Chooser(ctx)
	if err != nil {
		return nil, r.Element.Explain(err)
	}
	if d != nil {
		taker, err := d.ChooserTaker(ctx, input)
		// A zone that takes a folder by a drop mostly has a chooser of files.
		if err != nil || u.folders == 0 || taker.Folder {
			give := func(ctx context.Context, r *drive.Run) error { return u.giveTo(ctx, r, d) }
			return &drive.Action{Send: give}, r.Element.Explain(cmp.Or(err, u.fits(taker)))
		}
	}
	reason := noChooser + ", nor does it take a drop"
	switch _, lacking := drive.Capability[provider.FileDropper](r, provider.FileDrops); {
	case d != nil:
		reason = "asks for files and not a folder, and does not take a drop"
	case r.PickerOpened():
		reason = "opened a file picker that cannot be answered, and does not take a drop"
	case r.Interrupted() || lacking != nil:
		return nil, refuseUpload(r, noChooser)
	}
	var zone inpage.Aim
	return &drive.Action{
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if zone, err = r.Element.Aim(ctx, inpage.AimOptions{}); err != nil {
				return refuseUpload(r, noChooser)
			}
			return nil
		},
		Send: func(ctx context.Context, r *drive.Run) error { return u.drop(ctx, r, zone.Point, reason) },
	}, nil
}

func refuseUpload(r *drive.Run, reason string) error {
	return fault.NotActionable.Errorf("%s %s; use upload on a file input, its button or a drop zone", r.Element, reason)
}

// fits refuses an input that does not take so many files, or such ones.
func (u *uploading) fits(input inpage.FileTaker) error {
	wrong := func(reason string) error { return &inpage.Refusal{Kind: inpage.Invalid, Reason: reason} }
	switch {
	case input.Folder && u.folders == 0:
		return wrong("it takes a folder, and not files; give the folder's path")
	case input.Folder && u.given > 1:
		return wrong("it takes one folder")
	case !input.Folder && u.folders > 0:
		return wrong("it takes files, and not a folder")
	case u.given > 1 && !input.Multiple:
		return wrong("it takes one file")
	}
	return nil
}

// giveTo gives the files to the input that a document's script has just looked at.
func (u *uploading) giveTo(ctx context.Context, r *drive.Run, d *drive.Document) error {
	if u.folders == 0 {
		return r.Element.Explain(d.SetFiles(ctx, u.files))
	}
	chooser, err := drive.Capability[provider.FolderChooser](r, provider.FolderUploads)
	if err != nil {
		return err
	}
	node, err := d.FileInput(ctx)
	if err != nil {
		return r.Element.Explain(err)
	}
	if err := r.Input(ctx, func(ctx context.Context, _ provider.Page) error {
		frame, err := d.FrameID(ctx)
		if err != nil {
			return err
		}
		return chooser.ChooseFolder(ctx, frame, node, u.files)
	}); err != nil {
		return err
	}
	return d.AwaitFolder(ctx, settle.ActionLimit-time.Second)
}

// drop drops the files at a point, or fails with the reason if the page there does not want them.
func (u *uploading) drop(ctx context.Context, r *drive.Run, at provider.Point, reason string) error {
	dropper, err := drive.Capability[provider.FileDropper](r, provider.FileDrops)
	if err != nil {
		return err
	}
	var wanted bool
	if err := r.Input(ctx, func(ctx context.Context, _ provider.Page) error {
		return dropper.DropFiles(ctx, at, u.files, func() bool {
			wanted, _ = r.Doc.AcceptsDrop(ctx) // a page that cannot be asked does not want them
			return wanted
		})
	}); err != nil || wanted {
		return err
	}
	return refuseUpload(r, reason)
}
