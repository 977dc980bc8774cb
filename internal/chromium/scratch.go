package chromium

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/browser/browser/provider"
)

const (
	scratchPattern = "browser-tmp-*"
	lockName       = "browser.lock"
)

// A Scratch is a temporary folder for one browser's profile and files. A lock
// marks it as in use, so that one left by a killed program can be told apart.
type Scratch struct {
	Dir   string
	lock  *flock.Flock
	alias string // a shorter path to Dir, if it needs one
}

// NewScratch makes a folder that the browser of opts can reach, and removes those whose programs are dead.
func NewScratch(opts provider.LaunchOptions) (*Scratch, error) {
	parent, err := scratchParent(opts)
	if err != nil {
		return nil, fmt.Errorf("making a profile folder: %w", err)
	}
	sweep(parent)
	sweepAliases()
	dir, err := os.MkdirTemp(parent, scratchPattern)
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
	if opts.Remote == nil {
		s.alias = shortAlias(dir)
	}
	return s, nil
}

func scratchParent(opts provider.LaunchOptions) (string, error) {
	if opts.Remote == nil {
		path, _ := Find(opts) // starting it reports that
		if name := snapName(path); name != "" {
			return snapFolder(name)
		}
	}
	return os.TempDir(), nil
}

// Env returns the variables that make a program keep its temporary files in the folder.
func (s *Scratch) Env() map[string]string {
	dir := cmp.Or(s.alias, s.Dir)
	return map[string]string{"TMPDIR": dir, "TEMP": dir, "TMP": dir} // the last two are Windows's
}

// Profile is the browser's user data folder.
func (s *Scratch) Profile() string { return filepath.Join(s.Dir, "profile") }

// Remove deletes the folder. A dying process may still write to it, so it tries for a while.
func (s *Scratch) Remove() error {
	_ = s.lock.Unlock() // Windows cannot delete a locked file
	if s.alias != "" {
		_ = os.Remove(s.alias) // else the next start does
	}
	err := os.RemoveAll(s.Dir)
	for deadline := time.Now().Add(3 * time.Second); err != nil && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
		err = os.RemoveAll(s.Dir)
	}
	return err
}

// sweep ignores errors: the next start tries again.
func sweep(parent string) {
	dirs, _ := filepath.Glob(filepath.Join(parent, scratchPattern))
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
