// Package files reads and writes files on behalf of pages and models, inside
// the folders that they are allowed.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/result"
)

// nameLimit leaves room for a number within the 255 bytes that file systems allow.
const nameLimit = 150

const draftName = ".partial-*"

var windowsDevice = lazy.Regexp(`^(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// SafeName makes a page's suggestion into a plain, visible file name for any system.
func SafeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune(" .-_()+,=@", r) {
			return r
		}
		return '_'
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	extension := filepath.Ext(name)
	if len(name) > nameLimit && len(extension) < nameLimit/2 {
		name = name[:nameLimit-len(extension)] + extension
	}
	name = strings.ToValidUTF8(name[:min(len(name), nameLimit)], "")
	name = strings.TrimRight(strings.TrimLeft(name, ". -"), ". ")
	if name == "" {
		return "download"
	}
	if windowsDevice().MatchString(name) {
		return "_" + name
	}
	return name
}

// Create writes a new file in dir under the first of name(1), name(2), ... that
// is free, and returns its path. The file appears whole or not at all, and no
// other file is ever replaced, not even by a parallel writer.
func Create(dir string, name func(n int) string, write func(io.Writer) error) (string, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil { //nolint:gosec // as below
		return "", err
	}
	draft, err := temporary(dir, draftName, func(file *os.File) error { return write(file) })
	if err != nil {
		return "", err
	}
	defer os.Remove(draft)
	if err := os.Chmod(draft, 0o644); err != nil { //nolint:gosec // artifacts are for other programs to read
		return "", err
	}
	// Unlike a rename, a link fails if the name is taken.
	claimed, err := result.Claim(name, func(name string) error { return os.Link(draft, filepath.Join(dir, name)) })
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, claimed), nil
}

// Save is [Create] for data that is at hand.
func Save(dir string, name func(n int) string, data []byte) (string, error) {
	return Create(dir, name, writing(data))
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Replace writes a file that only its owner can read, whole or not at all.
func Replace(path string, data []byte) error {
	path, err := Prepare(path)
	if err != nil {
		return err
	}
	draft, err := Keep(filepath.Dir(path), draftName, data)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	return os.Rename(draft, path)
}

// Prepare returns the file that a path stands for, at the end of any links, and makes its folder. The file need not exist.
func Prepare(path string) (string, error) {
	const linkLimit = 40 // as Linux has it
	for range linkLimit {
		dir, name := filepath.Split(path)
		dir = cmp.Or(dir, ".")
		err := os.MkdirAll(dir, 0o700)
		if err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a plain file", path)
	}
	return path, nil
}

// Keep writes a new file that only its owner can read, named as by [os.CreateTemp], and returns its path.
func Keep(dir, pattern string, data []byte) (string, error) {
	// Without the sync, a power cut could leave the name on an empty file.
	return temporary(dir, pattern, func(file *os.File) error { return errors.Join(writing(data)(file), file.Sync()) })
}

func temporary(dir, pattern string, write func(*os.File) error) (string, error) {
	file, err := os.CreateTemp(dir, pattern)
	if err != nil {
		return "", err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// Text reads UTF-8, or UTF-16 if a byte order mark says so, as Windows programs write it.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, encoding.BOMOverride(transform.Nop))
}
