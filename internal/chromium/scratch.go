package chromium

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	scratchPattern = "browser-tmp-*"
	lockName       = "browser.lock"
)

// A Scratch is a temporary folder for one browser's profile and files. A lock
// marks it as in use, so that one left by a killed program can be told apart.
type Scratch struct {
	Dir  string
	lock *flock.Flock
}

// NewScratch makes a folder, and removes those whose programs are dead.
func NewScratch() (*Scratch, error) {
	sweep()
	dir, err := os.MkdirTemp("", scratchPattern)
	if err != nil {
		return nil, fmt.Errorf("making a profile folder: %w", err)
	}
	s := &Scratch{Dir: dir, lock: flock.New(filepath.Join(dir, lockName))}
	if err := s.lock.Lock(); err != nil {
		return nil, errors.Join(fmt.Errorf("locking the profile folder: %w", err), os.RemoveAll(dir))
	}
	// Only now may a sweep look at it: until it is locked it would seem abandoned.
	if err := os.Mkdir(s.Profile(), 0o700); err != nil {
		return nil, errors.Join(err, s.Remove())
	}
	return s, nil
}

// Profile is the browser's user data folder.
func (s *Scratch) Profile() string { return filepath.Join(s.Dir, "profile") }

// Remove deletes the folder. A dying process may still write to it, so it tries for a while.
func (s *Scratch) Remove() error {
	_ = s.lock.Unlock() // Windows cannot delete a locked file
	err := os.RemoveAll(s.Dir)
	for deadline := time.Now().Add(3 * time.Second); err != nil && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
		err = os.RemoveAll(s.Dir)
	}
	return err
}

// sweep ignores errors: the next start tries again.
func sweep() {
	dirs, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPattern))
	for _, dir := range dirs {
		profile, err := os.Stat((&Scratch{Dir: dir}).Profile())
		if err != nil {
			continue
		}
		lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))
		abandoned, err := lock.TryLock()
		_ = lock.Unlock()
		// With no lock, it is what a dying browser wrote after an earlier sweep.
		if abandoned || errors.Is(err, fs.ErrNotExist) && profile.IsDir() {
			_ = os.RemoveAll(dir)
		}
	}
}
