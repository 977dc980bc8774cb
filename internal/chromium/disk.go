package chromium

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/browser/browser/internal/fault"
)

// This file guards a profile against a full disk. Chromium reports no write that fails. Worse, when it cannot open
// its local storage, or has failed to write to it a few times, it deletes all of that and starts anew.

const (
	// roomToStart, in bytes, is four times what Chromium 156 writes to a new profile.
	roomToStart = 8 << 20
	// roomToGoOn is more than a file system leaves over when it refuses a write.
	roomToGoOn = 64 << 10
	roomGap    = time.Second

	storageFolder = "Default/Local Storage"
	// backupFolder has the local storage as the session found it.
	backupFolder = "browser.backup"
	// hadRoomFile is removed once the disk is full, which takes no room and outlasts a kill.
	hadRoomFile = "browser.room"
	// markedFile is empty as Chromium makes it, and is deleted only with the whole storage.
	markedFile = storageFolder + "/leveldb/LOCK"
)

// A diskGuard watches one profile while a browser may run on it.
type diskGuard struct {
	dir      string
	done     chan struct{}
	watching sync.WaitGroup
}

func (g *diskGuard) path(name string) string { return filepath.Join(g.dir, name) }

func (g *diskGuard) has(name string) bool {
	_, err := os.Lstat(g.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}

// guardDisk copies the local storage, and fails unless there is room for the browser to start.
func guardDisk(dir string) (*diskGuard, error) {
	g := &diskGuard{dir: dir, done: make(chan struct{})}
	if _, err := g.settle(); err != nil { // for a session that was killed
		return nil, err
	}
	err := os.WriteFile(g.path(hadRoomFile), nil, 0o600)
	if err == nil && g.has(markedFile) {
		if err = os.WriteFile(g.path(markedFile), []byte("\n"), 0o600); err == nil {
			err = os.CopyFS(g.path(backupFolder), os.DirFS(g.path(storageFolder)))
		}
	}
	if err == nil {
		err = g.tryRoom(roomToStart)
	}
	if err != nil {
		_, _ = g.settle()
		return nil, fault.LaunchFailed.Errorf("the profile %s cannot be written to, and a browser would erase its local storage: %w; it needs %d MiB beside a copy of that",
			dir, err, roomToStart>>20)
	}
	g.watching.Go(func() {
		for !g.WasFull() {
			select {
			case <-g.done:
				return
			case <-time.After(roomGap):
			}
		}
	})
	return g, nil
}

// tryRoom writes, since the count of free blocks knows nothing of quotas.
func (g *diskGuard) tryRoom(size int) error {
	trial, err := os.CreateTemp(g.dir, "browser.trial-")
	if err != nil {
		return err
	}
	defer os.Remove(trial.Name())
	_, err = trial.Write(make([]byte, size))
	return errors.Join(err, trial.Close())
}

// WasFull reports whether the profile's disk is full, or has been since the lock was taken.
func (g *diskGuard) WasFull() bool {
	if g.tryRoom(roomToGoOn) != nil {
		_ = os.Remove(g.path(hadRoomFile))
	}
	return !g.has(hadRoomFile)
}

// end is called once the browser has exited. It fails if the profile may lack some of the session.
func (g *diskGuard) end() error {
	close(g.done)
	g.watching.Wait()
	wasFull := g.WasFull()
	restored, err := g.settle()
	switch {
	case err != nil:
		return fault.SaveFailed.Errorf("the profile %s: %w", g.dir, err)
	case restored:
		return fault.SaveFailed.Errorf("the disk of the profile %s was full, so logins of this session may be lost; its local storage is as it was at the start", g.dir)
	case wasFull:
		return fault.SaveFailed.Errorf("the disk of the profile %s was full, so logins of this session may be lost", g.dir)
	}
	return nil
}

// settle puts the copy back if a full disk has cost the local storage, and else removes it.
// With room to spare, Chromium deletes only storage that is corrupt, as the copy would be too.
func (g *diskGuard) settle() (restored bool, err error) {
	mark, _ := os.ReadFile(g.path(markedFile))
	if restored = g.has(backupFolder) && !g.has(hadRoomFile) && len(mark) == 0; restored {
		if err = os.RemoveAll(g.path(storageFolder)); err == nil {
			err = os.Rename(g.path(backupFolder), g.path(storageFolder))
		}
	}
	if err != nil {
		return false, err
	}
	return restored, errors.Join(os.RemoveAll(g.path(backupFolder)), os.RemoveAll(g.path(hadRoomFile)))
}
