package files

import (
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked means that another process, or another [Lock], has a lock.
var ErrLocked = errors.New("another process holds it")

// A Lock is a file that exists only while it is held, or after its holder was killed.
type Lock struct{ file *flock.Flock }

// TryLock takes a lock, or fails with [ErrLocked] if that is not free within a time.
func TryLock(path string, patience time.Duration) (*Lock, error) {
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if l, err := tryOnce(path); !errors.Is(err, ErrLocked) || !time.Now().Before(deadline) {
			return l, err
		}
	}
}

func tryOnce(path string) (*Lock, error) {
	l := &Lock{flock.New(path)}
	locked, err := l.file.TryLock()
	// The last holder may have removed the file meanwhile.
	if err == nil && (!locked || !l.IsHeld()) {
		err = ErrLocked
	}
	if err != nil {
		return nil, errors.Join(err, l.file.Close())
	}
	return l, nil
}

// IsHeld reports whether the lock still keeps others out. One on a removed file does not.
func (l *Lock) IsHeld() bool {
	held, err := l.file.Stat()
	named, errNamed := os.Stat(l.file.Path())
	return err == nil && errNamed == nil && os.SameFile(held, named)
}

// Release gives the lock up, and removes its file unless that is another's by now.
func (l *Lock) Release() {
	isLeft := l.IsHeld() && os.Remove(l.file.Path()) != nil
	if _ = l.file.Close(); isLeft { // Windows removes no open file
		_ = os.Remove(l.file.Path())
	}
}
