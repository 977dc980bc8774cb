package chromedp

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (b *chrome) downloadDir() string { return filepath.Join(b.scratch.Dir, "downloads") }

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
		path := filepath.Join(b.downloadDir(), filepath.Base(e.GUID))
		defer os.Remove(path)
		select {
		case <-e.Ended:
			if !e.Completed {
				return errors.New("canceled")
			}
		case <-b.Done():
			return provider.ErrClosed
		case <-ctx.Done():
			go devtools.Do(context.WithoutCancel(ctx), b.root, cdpbrowser.CancelDownload, //nolint:errcheck // it may have ended
				cdpbrowser.CancelDownloadParams{GUID: e.GUID, BrowserContextID: t.context.id})
			return ctx.Err()
		}
		file, err := os.Open(path)
		if err != nil {
			return errors.New("the file is on the browser's machine")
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
