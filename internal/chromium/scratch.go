package chromium

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	scratchPattern = "browserctl-*"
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

func sweep() {
	locks, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPattern, lockName))
	for _, path := range locks {
		s := &Scratch{Dir: filepath.Dir(path), lock: flock.New(path, flock.SetFlag(os.O_RDONLY))}
		if _, err := os.Stat(s.Profile()); err != nil {
			continue
		}
		if abandoned, _ := s.lock.TryLock(); abandoned {
			_ = s.lock.Unlock()
			_ = os.RemoveAll(s.Dir) // the next start tries again
		}
	}
}
