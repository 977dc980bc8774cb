package devtools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"

	"github.com/browser/browser/provider"
)

// AllowCopying lets a context's pages write to the clipboard, as a person's browser does. Reading it stays refused.
func AllowCopying(ctx context.Context, root Session, id cdp.BrowserContextID) error {
	return Do(ctx, root, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-write"}, Setting: browser.PermissionSettingGranted, BrowserContextID: id,
	})
}

// send gives the tab commands, one after another.
func (p *Page) send(ctx context.Context, commands ...Command) error {
	tab, err := p.Tab(ctx)
	for i := 0; err == nil && i < len(commands); i++ {
		err = tab.Call(ctx, commands[i].Method, commands[i].Params, nil)
	}
	return err
}

// Touch implements provider.Toucher.
func (p *Page) Touch(ctx context.Context, at provider.Point) error {
	step := "touchStart"
	if p.touching.Swap(true) {
		step = "touchMove"
	}
	return p.touch(ctx, step, at)
}

// Lift implements provider.Toucher.
func (p *Page) Lift(ctx context.Context) error {
	p.touching.Store(false)
	return p.touch(ctx, "touchEnd")
}

func (p *Page) touch(ctx context.Context, step string, fingers ...provider.Point) error {
	params := map[string]any{"type": step, "touchPoints": append([]provider.Point{}, fingers...)}
	return p.send(ctx, Command{Method: input.DispatchTouchEvent.Method, Params: params})
}

// DropFiles implements provider.FileDropper.
func (p *Page) DropFiles(ctx context.Context, at provider.Point, files []provider.File, wanted func() bool) error {
	tab, err := p.Tab(ctx)
	if err != nil {
		return err
	}
	paths, err := p.stage(files, provider.FileDrops)
	if err != nil {
		return err
	}
	const copyLinkOrMove = 1 | 2 | 16
	drag := func(step input.DispatchDragEventType) error {
		return Do(ctx, tab, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: step, X: at.X, Y: at.Y, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: copyLinkOrMove},
		})
	}
	// A page may put its zone up only once files have come over it. The mouse then enters that, and moves over it.
	err = errors.Join(drag("dragEnter"), drag("dragOver"))
	for try := 0; err == nil && try < 3; try++ {
		if wanted() {
			return drag("drop")
		}
		err = errors.Join(drag("dragOver"), drag("dragOver"))
	}
	return errors.Join(err, drag("dragCancel"))
}

// ChooseFolder implements provider.FolderChooser.
func (p *Page) ChooseFolder(ctx context.Context, frame provider.FrameID, node provider.NodeID, files []provider.File) error {
	w, err := p.world(ctx, frame)
	if err != nil {
		return err
	}
	paths, err := p.stage(files, provider.FolderUploads)
	if err != nil {
		return err
	}
	return w.failure(Do(ctx, w.session, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, BackendNodeID: backendID(node)}), nil)
}

// stage writes files where the browser can read them, and returns the paths of the outermost.
// A page reads them when it likes, so they stay until the context closes.
func (p *Page) stage(files []provider.File, otherwise provider.Gap) (paths []string, err error) {
	if p.staging == "" {
		return nil, fmt.Errorf("%w in a remote browser", otherwise)
	}
	if err := os.MkdirAll(p.staging, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(p.staging, "")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, file.Data, 0o600), os.Chtimes(path, file.Modified, file.Modified)); err != nil {
			return nil, err
		}
		if top, _, _ := strings.Cut(file.Path, "/"); !slices.Contains(paths, filepath.Join(dir, top)) {
			paths = append(paths, filepath.Join(dir, top))
		}
	}
	return paths, nil
}

// Abilities returns those of a provider that drives Chromium. A remote one cannot read the files that are staged here.
func Abilities(opts provider.LaunchOptions) []provider.Ability {
	if opts.Remote != nil {
		return provider.Abilities(provider.FileDrops, provider.FolderUploads)
	}
	return provider.Abilities()
}
