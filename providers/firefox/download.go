package firefox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/browser/browser/provider"
)

type download struct {
	context *userContext
	name    string
	ended   chan struct{}
	path    string // read after ended; empty if it has failed
}

// downloadBegan is called with the lock held.
func (c *userContext) downloadBegan(e *event) provider.Download {
	d := &download{context: c, name: e.SuggestedFilename, ended: make(chan struct{})}
	c.downloads[downloadKey(e)] = append(c.downloads[downloadKey(e)], d)
	name := c.unnumbered(d.name)
	if c.hired != nil {
		c.downloaded[name] = true
	}
	return provider.Download{Name: name, Received: d.received, Save: d.save}
}

// unnumbered takes out the "(1)" by which Firefox tells a download from one that is still in its folder.
func (c *userContext) unnumbered(name string) string {
	stem, rest, _ := strings.Cut(name, "(")
	number, extension, _ := strings.Cut(rest, ")")
	_, err := os.Stat(filepath.Join(c.folder, stem+extension))
	if inFolder := c.downloaded[stem+extension] || c.folder != "" && err == nil; !inFolder || number == "" || strings.Trim(number, "0123456789") != "" {
		return name
	}
	return stem + extension
}

// downloadKey has the URL too, since a link with a download attribute makes no navigation.
func downloadKey(e *event) string { return e.Navigation + " " + e.URL }

func (in *instance) downloadEnded(e *event) {
	key := downloadKey(e)
	if len(in.downloads[key]) == 0 {
		return
	}
	d := in.downloads[key][0]
	if in.downloads[key] = in.downloads[key][1:]; len(in.downloads[key]) == 0 {
		delete(in.downloads, key)
	}
	if e.Status == "complete" {
		d.path = e.Filepath
	}
	close(d.ended)
}

// parts returns the files that Firefox is writing under the download's name, with a random piece after its stem.
func (d *download) parts() (paths []string) {
	stem, _, _ := strings.Cut(d.name, ".")
	entries, _ := os.ReadDir(d.context.folder) // then there are none
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stem) && strings.HasSuffix(entry.Name(), ".part") {
			paths = append(paths, filepath.Join(d.context.folder, entry.Name()))
		}
	}
	return paths
}

func (d *download) received() (size int64) {
	for _, path := range d.parts() {
		if info, err := os.Stat(path); err == nil {
			size = max(size, info.Size())
		}
	}
	return size
}

func (d *download) save(ctx context.Context, w io.Writer) error {
	hired := d.context.hired
	switch {
	case d.context.isGuest():
		return fmt.Errorf("%w from a remote Firefox", provider.Downloads)
	case hired != nil && !hired.KeepsDownloads():
		return errors.New("the WebDriver server does not manage downloads")
	}
	select {
	case <-d.ended:
	case <-ctx.Done():
		if hired == nil {
			go d.starve()
		}
		return ctx.Err()
	}
	if d.path == "" {
		return errors.New("the browser did not finish it")
	}
	if hired != nil {
		return hired.Download(ctx, d.path[strings.LastIndexAny(d.path, `/\`)+1:], w)
	}
	defer os.Remove(d.path)
	file, err := os.Open(d.path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// starve keeps a download from filling the disk. The protocol cannot cancel one.
func (d *download) starve() {
	for {
		select {
		case <-d.ended:
			_ = os.Remove(d.path)
			return
		case <-d.context.closing:
			return
		case <-d.context.closed:
			return
		case <-time.After(100 * time.Millisecond):
		}
		// Of several, one may be another download's that has the same name.
		if parts := d.parts(); len(parts) == 1 {
			_ = os.Truncate(parts[0], 0)
		}
	}
}
