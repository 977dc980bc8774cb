package chromedp

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	cdpbrowser "github.com/chromedp/cdproto/browser"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (b *chrome) downloadDir() string { return filepath.Join(b.scratch.Dir, "downloads") }

func (b *chrome) downloadBegan(e *cdpbrowser.EventDownloadWillBegin) {
	t := b.tabWithFrame(e)
	if t == nil {
		return
	}
	ended := make(chan error, 1)
	b.mu.Lock()
	b.downloads[e.GUID] = ended
	b.mu.Unlock()

	t.emit(provider.Download{Name: e.SuggestedFilename, Received: b.meter.Gauge(e.URL), Save: func(ctx context.Context, w io.Writer) error {
		path := filepath.Join(b.downloadDir(), filepath.Base(e.GUID))
		defer os.Remove(path)
		select {
		case err := <-ended:
			if err != nil {
				return err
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

func (b *chrome) downloadProgressed(e *cdpbrowser.EventDownloadProgress) {
	b.mu.Lock()
	defer b.mu.Unlock()
	ended := b.downloads[e.GUID]
	if ended == nil || e.State == cdpbrowser.DownloadProgressStateInProgress {
		return
	}
	delete(b.downloads, e.GUID)
	if e.State != cdpbrowser.DownloadProgressStateCompleted {
		ended <- errors.New("canceled")
	}
	close(ended)
}

func (b *chrome) tabWithFrame(e *cdpbrowser.EventDownloadWillBegin) *tab {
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
		if t.HasFrame(e.FrameID) {
			return t
		}
	}
	return nil
}
