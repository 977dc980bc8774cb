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

	"github.com/gofrs/flock"
)

const (
	nameLimit = 32
	// socketPathLimit is macOS's, the smallest.
	socketPathLimit = 103
)

// A Place is the folder of one session. It exists while the session's process runs, or after that was killed.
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
func Places() (places []Place) {
	dir, start := filepath.Split(prefix())
	entries, _ := os.ReadDir(dir) // then there are none
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), start); ok {
			if p, err := PlaceOf(name); err == nil && p.check() == nil {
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

var errTaken = errors.New("another process holds the session")

// claim takes the place for this process, until the returned function removes it.
func (p Place) claim() (remove func(), err error) {
	if err := os.Mkdir(p.dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	lock := flock.New(filepath.Join(p.dir, "lock"))
	locked := false
	if err = p.check(); err == nil {
		locked, err = lock.TryLock()
	}
	// The last holder may have removed the folder meanwhile, and a lock on a removed file keeps nobody out.
	if errors.Is(err, fs.ErrNotExist) || err == nil && (!locked || !isCurrent(lock)) {
		err = errTaken
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return func() {
		err := os.RemoveAll(p.dir)
		_ = lock.Close()
		if err != nil { // Windows removes no open file
			_ = os.RemoveAll(p.dir)
		}
	}, nil
}

func isCurrent(lock *flock.Flock) bool {
	held, err := lock.Stat()
	named, errNamed := os.Stat(lock.Path())
	return err == nil && errNamed == nil && os.SameFile(held, named)
}
