package chromium

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/browser/browser/internal/lazy"
)

var snapCommand = lazy.Regexp(`(?m)^[^#\n]*/snap/bin/([a-z0-9_-]+)`)

// snapName returns the snap package that an executable starts, or "". It may be the
// snap's command, a link to that, or a script that runs it, as Ubuntu's chromium-browser is.
func snapName(path string) string {
	const mostLinks = 8
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		// Every snap's command is a link to snap itself, which goes by the name that it was called by.
		if filepath.Base(target) == "snap" {
			name, _, _ := strings.Cut(filepath.Base(path), ".")
			return name
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 8<<10))
	if found := snapCommand().FindSubmatch(head); found != nil && bytes.HasPrefix(head, []byte("#!")) {
		return string(found[1])
	}
	return ""
}

// snapFolder returns a folder that we and a snap both see. Its /tmp is its own, so downloads and dropped files cannot pass there.
func snapFolder(name string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(home, "snap", name, "common")
	return dir, os.MkdirAll(dir, 0o700)
}
