package chromedp

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/cdp"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (b *chrome) downloadDir() string {
	return cmp.Or(b.hired.Folder, filepath.Join(b.scratch.Dir, "downloads"))
}

// announce tells a download's tab of it. One of someone else's, in a shared browser, is left alone.
func (b *chrome) announce(e *devtools.Download) {
	t := b.tabWithFrame(e.FrameID)
	if t == nil {
		return
	}
	if t.context.borrowed {
		t.emit(e.LeftToBrowser())
		return
	}
	t.emit(provider.Download{Name: e.SuggestedFilename, Received: e.Received, Save: func(ctx context.Context, w io.Writer) error {
		if err := e.Await(ctx, b.root, t.context.id, b.Done()); err != nil {
			return err
		}
		if b.hired.Folder != "" {
			return b.hired.Download(ctx, e.GUID, w)
		}
		path := filepath.Join(b.downloadDir(), filepath.Base(e.GUID))
		defer os.Remove(path)
		file, err := os.Open(path)
		if err != nil {
			return devtools.ErrFileElsewhere
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}})
}

func (b *chrome) tabWithFrame(frame cdp.FrameID) *tab {
	var tabs []*tab
	b.mu.Lock()
	for _, c := range b.contexts {
		c.mu.Lock()
		for _, t := range c.tabs {
			tabs = append(tabs, t)
		}
		c.mu.Unlock()
	}
	b.mu.Unlock()
	for _, t := range tabs {
		if t.HasFrame(frame) {
			return t
		}
	}
	return nil
}
