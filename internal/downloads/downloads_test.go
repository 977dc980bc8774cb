package downloads_test

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/browser/browser/internal/downloads"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/provider"
)

func sized(name string, size int) provider.Download {
	return provider.Download{Name: name, Received: func() int64 { return 0 }, Save: func(_ context.Context, w io.Writer) error {
		_, err := w.Write(make([]byte, size))
		return err
	}}
}

func endless(received int64) provider.Download {
	return provider.Download{Name: "endless", Received: func() int64 { return received }, Save: func(ctx context.Context, _ io.Writer) error {
		<-ctx.Done()
		return ctx.Err()
	}}
}

func TestOutcomes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, told := t.TempDir(), notes.New(line.Clip)
		folder := downloads.New(dir, 1<<20, told)
		for _, c := range []struct {
			download provider.Download
			want     string
		}{
			{sized("a.txt", 400<<10), "a.txt"},
			{sized("a.txt", 400<<10), "a-2.txt"},
			{sized("b.txt", 400<<10), "would pass 1048576 bytes"},
			{endless(1 << 20), "would pass 1048576 bytes"},
			{endless(1), "deadline exceeded"},
			{sized("c.txt", 200<<10), `downloaded "c.txt"`}, // the failures have given their share back
			{sized("d.txt", 0), "would pass"},
		} {
			save := folder.Begin(c.download)
			counted := folder.UnderWay()
			save(t.Context())
			if got := strings.Join(told.Take(), ""); !strings.Contains(got, c.want) || !counted || folder.UnderWay() {
				t.Errorf("got %q, want %q", got, c.want)
			}
		}
		if saved, _ := os.ReadDir(dir); len(saved) != 3 {
			t.Errorf("the folder has %v", saved)
		}
	})
}

func TestTooManyAtOnceAreCancelled(t *testing.T) {
	told := notes.New(line.Clip)
	folder := downloads.New(t.TempDir(), 1<<30, told)
	for range 16 {
		folder.Begin(endless(0))
	}
	folder.Begin(endless(0))(t.Context())
	if got := strings.Join(told.Take(), ""); got != `download "endless" was cancelled: 16 others are under way` {
		t.Error(got)
	}
}
