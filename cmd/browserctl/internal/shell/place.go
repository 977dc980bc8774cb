// Package shell keeps a browser session between commands: a background process
// holds it, and each command is one HTTP request over that process's socket.
package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/browser/browser/internal/files"
)

const (
	nameLimit = 32
	// socketPathLimit is macOS's, the smallest.
	socketPathLimit = 103
)

// A Place is the folder of one session. It exists while the session's process runs, after that was killed, or while its last word waits.
type Place struct {
	Name string
	dir  string
}

// PlaceOf returns the place of the session with that name.
func PlaceOf(name string) (Place, error) {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if name == "" || len(name) > nameLimit || strings.Trim(name, allowed) != "" {
		return Place{}, fmt.Errorf("the session's name %.60q must be 1 to %d letters, digits, '_' or '-'", name, nameLimit)
	}
	p := Place{name, prefix() + name}
	if len(p.socket()) > socketPathLimit {
		return p, fmt.Errorf("%s is too long a path for a socket; set XDG_RUNTIME_DIR to a shorter folder", p.socket())
	}
	return p, nil
}

// Places returns the places of this user's sessions.
func Places() []Place {
	return placesWith(func(name string) bool {
		_, err := PlaceOf(name)
		return err == nil
	})
}

func placesWith(fits func(name string) bool) (places []Place) {
	dir, start := filepath.Split(prefix())
	entries, _ := os.ReadDir(dir) // then there are none
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), start); ok && fits(name) {
			if p := (Place{name, prefix() + name}); p.check() == nil {
				places = append(places, p)
			}
		}
	}
	return places
}

// prefix is the start of every place's path. No folder is shared, so the last session leaves none.
func prefix() string {
	dir := os.Getenv("XDG_RUNTIME_DIR")
	if !filepath.IsAbs(dir) {
		dir = os.TempDir()
	}
	return filepath.Join(dir, fmt.Sprintf("browserctl-%d-", max(0, os.Getuid())))
}

func (p Place) socket() string { return filepath.Join(p.dir, "socket") }

// check makes sure that nobody else has made the folder, or can enter it.
func (p Place) check() error {
	info, err := os.Lstat(p.dir)
	if err == nil && (!info.IsDir() || !isPrivate(info)) {
		return fmt.Errorf("%s is not a folder that only you can enter; remove it, or set XDG_RUNTIME_DIR", p.dir)
	}
	return err
}

// hasSocket reports whether a process listens here, or did when it was killed.
func (p Place) hasSocket() bool {
	_, err := os.Lstat(p.socket())
	return err == nil
}

// A claim is a process's hold on a place.
type claim struct {
	Place
	*files.Lock
}

// claim takes the place for this process, or fails with [files.ErrLocked].
func (p Place) claim(patience time.Duration) (claim, error) {
	if err := os.Mkdir(p.dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return claim{}, fmt.Errorf("%w; set XDG_RUNTIME_DIR to a folder that can be written", err)
	}
	c, err := claim{Place: p}, p.check()
	if err == nil {
		c.Lock, err = files.TryLock(filepath.Join(p.dir, "lock"), patience)
	}
	if errors.Is(err, fs.ErrNotExist) { // the last holder has just removed the folder
		err = files.ErrLocked
	}
	return c, err
}

// vacate removes the place, unless it has been removed and is another's by now.
func (c claim) vacate() {
	if c.IsHeld() {
		_ = os.Remove(c.socket())
	}
	c.Release()
	c.tidy()
}

// tidy removes the folder if it is empty.
func (p Place) tidy() { _ = os.Remove(p.dir) }
