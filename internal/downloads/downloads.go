// Package downloads saves a session's downloads to a folder, within a quota.
package downloads

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/provider"
)

const (
	timeLimit = 5 * time.Minute
	atOnce    = 16
	// smallest is what an empty file counts as, so that their number is bounded too.
	smallest    = 64 << 10
	weighingGap = 100 * time.Millisecond
)

// A Folder takes one session's downloads. It is safe for concurrent use.
type Folder struct {
	dir   string
	quota int64
	notes *notes.List

	mu       sync.Mutex
	underWay int
	used     int64 // of the quota, by the files that are saved or under way
}

// New returns a folder that takes quota bytes in all, and tells of each outcome in a note.
func New(dir string, quota int64, notes *notes.List) *Folder {
	return &Folder{dir: dir, quota: quota, notes: notes}
}

// UnderWay reports whether any download has yet to end.
func (f *Folder) UnderWay() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.underWay > 0
}

// Begin counts a download as under way at once, and returns the work of saving
// it, which must be run. Its note is there by the time it no longer counts.
func (f *Folder) Begin(d provider.Download) (save func(context.Context)) {
	name := files.SafeName(d.Name)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.underWay == atOnce {
		f.notes.Addf("download %q was cancelled: %d others are under way", name, atOnce)
		return func(ctx context.Context) {
			ctx, cancel := context.WithCancel(ctx)
			cancel()
			_ = d.Save(ctx, io.Discard) // which cancels it
		}
	}
	f.underWay++
	return func(ctx context.Context) { f.save(ctx, d, name) }
}

func (f *Folder) save(ctx context.Context, d provider.Download, name string) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	room := &share{folder: f}
	path, err := files.Create(f.dir, numbered(name), func(file io.Writer) error { return room.fill(ctx, d, file) })
	if err != nil {
		f.notes.Addf("download %q failed: %v", name, err)
	} else {
		f.notes.AddDownload(name, path)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.underWay--; err != nil {
		f.used -= room.taken
	}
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

// A share is what one download has taken of the quota.
type share struct {
	folder *Folder
	taken  int64 // guarded by the folder's lock

	file    io.Writer
	written int64
}

// fill weighs a download while the browser fetches it, because it may never
// end, and again as it is copied, because it may end between two weighings.
func (s *share) fill(ctx context.Context, d provider.Download, file io.Writer) error {
	s.file = file
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if err := s.growTo(smallest); err != nil {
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
	f := s.folder
	f.mu.Lock()
	defer f.mu.Unlock()
	more := max(0, size-s.taken)
	if more > f.quota-f.used {
		return fmt.Errorf("the session's downloads would pass %d bytes (MaxDownloadBytes)", f.quota)
	}
	f.used += more
	s.taken += more
	return nil
}
