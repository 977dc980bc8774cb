package drive

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/provider"
)

const (
	downloadTime  = 5 * time.Minute
	downloadLimit = 16 // at a time
	// smallestDownload is what an empty file counts as, so that their number is bounded too.
	smallestDownload = 64 << 10
	weighingGap      = 100 * time.Millisecond
)

// downloadBegan saves a download in the background. The lock is held.
func (w *Window) downloadBegan(d provider.Download) {
	w.action.downloaded, w.action.popupAt = true, time.Time{}
	name := files.SafeName(w.Secrets.Mask(d.Name))
	if w.downloads == downloadLimit {
		w.Notes.Addf("download %q was cancelled: %d others are under way", name, downloadLimit)
		w.spawn(0, func(ctx context.Context) { _ = d.Save(ctx, io.Discard) })
		return
	}
	w.downloads++
	w.spawn(downloadTime, func(ctx context.Context) {
		room := &share{w: w}
		path, err := files.Create(w.DownloadDir, numbered(name), func(file io.Writer) error { return room.save(ctx, d, file) })
		if err != nil {
			w.Notes.Addf("download %q failed: %v", name, err)
		} else {
			w.Notes.Addf("downloaded %q to %s", name, path)
		}
		w.locked(func() {
			if w.downloads--; err != nil {
				w.downloadedBytes -= room.taken
			}
		})
	})
}

func numbered(name string) func(int) string {
	extension := filepath.Ext(name)
	return func(n int) string {
		if n == 1 {
			return name
		}
		return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension)
	}
}

// A share is what one download has taken of its window's MaxDownloadBytes.
type share struct {
	w     *Window
	taken int64 // guarded by the window's lock

	file    io.Writer
	written int64
}

// save weighs a download while the browser fetches it, because it may never
// end, and again as it is copied, because it may end between two weighings.
func (s *share) save(ctx context.Context, d provider.Download, file io.Writer) error {
	s.file = file
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if err := s.growTo(smallestDownload); err != nil {
		cancel(err)
	}
	saved := make(chan error, 1)
	go func() { saved <- d.Save(ctx, s) }()
	for {
		select {
		case err := <-saved:
			return cmp.Or(context.Cause(ctx), err)
		case <-time.After(weighingGap):
			if err := s.growTo(d.Received()); err != nil {
				cancel(err)
			}
		}
	}
}

func (s *share) Write(data []byte) (int, error) {
	s.written += int64(len(data))
	if err := s.growTo(s.written); err != nil {
		return 0, err
	}
	return s.file.Write(data)
}

func (s *share) growTo(size int64) error {
	s.w.mu.Lock()
	defer s.w.mu.Unlock()
	more := max(0, size-s.taken)
	if more > s.w.MaxDownloadBytes-s.w.downloadedBytes {
		return fmt.Errorf("the session's downloads would pass %d bytes (MaxDownloadBytes)", s.w.MaxDownloadBytes)
	}
	s.w.downloadedBytes += more
	s.taken += more
	return nil
}
