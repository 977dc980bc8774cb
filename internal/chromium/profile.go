package chromium

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/browser/browser/internal/fault"
)

const (
	// hostFile marks a profile as ours, and names the machine that we last used it on.
	hostFile = "browser.host"
	// exitPatience is how long the browser of a killed program gets to notice and exit.
	exitPatience = 2 * time.Second
)

// foreignProfiles has a file by which each browser's profile is known, and what our start would do to another program's.
var foreignProfiles = map[string]string{
	"prefs.js": "would lose Firefox's settings to ours",
	// We start browsers without the keyring, and they delete the cookies that they cannot decrypt.
	"Local State": "could lose the logins that the system's keyring protects",
}

// ErrAttached refuses a second session in a running browser's own tabs.
var ErrAttached = fault.BrowserBusy.Errorf("another session is attached to the browser's tabs; close that first")

// A Profile is a lasting one that is locked.
type Profile struct {
	*diskGuard
	lock *flock.Flock
}

// Unlock is called once the browser has exited. It fails if the profile may not have been written out whole.
func (p *Profile) Unlock() error { return errors.Join(p.end(), p.lock.Unlock()) }

// LockProfile makes a lasting profile's folder if need be, and keeps other users
// out until Unlock is called or the program dies.
func LockProfile(ctx context.Context, dir string) (_ *Profile, err error) {
	lock := flock.New(filepath.Join(dir, lockName))
	var locked bool
	if err = os.MkdirAll(dir, 0o700); err == nil {
		locked, err = lock.TryLock()
	}
	switch {
	case err != nil:
	case !locked:
		return nil, fault.BrowserBusy.Errorf("the profile %s is in use by another session; close that, or use another folder", dir)
	default:
		var guard *diskGuard
		if err = claim(ctx, dir); err == nil {
			guard, err = guardDisk(dir)
		}
		if err == nil {
			return &Profile{guard, lock}, nil
		}
		_ = lock.Unlock()
	}
	if fault.Of(err) == "" {
		err = fault.LaunchFailed.Errorf("the profile cannot be used: %w", err)
	}
	return nil, err
}

// claim makes sure that no browser runs on a locked profile, and clears the locks of a dead one.
func claim(ctx context.Context, dir string) error {
	for deadline := time.Now().Add(exitPatience); hasBrowser(ctx, dir); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return fault.BrowserBusy.Errorf("the profile %s is in use by a running browser; close that, or work in it with remote.attach", dir)
		}
	}
	marker := filepath.Join(dir, hostFile)
	lastHost, unmarked := os.ReadFile(marker)
	for sign, harm := range foreignProfiles {
		if _, err := os.Stat(filepath.Join(dir, sign)); err == nil && unmarked != nil {
			return fault.InvalidArgument.Errorf("the profile %s was made by another program, and %s; "+
				"use a new folder or remote.attach, or create the empty file %s to use it all the same", dir, harm, marker)
		}
	}
	here, err := os.Hostname()
	if err != nil {
		return err
	}
	if host, _ := lockHolder(dir); host != "" && host != here && host != string(lastHost) {
		return fault.BrowserBusy.Errorf("the profile %s is in use by a browser on %s; if that has ended, delete SingletonLock in the folder", dir, host)
	}
	// Chromium would not start with a lock from another host name, such as the last container's.
	for _, name := range []string{"SingletonLock", "SingletonSocket", "SingletonCookie"} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.WriteFile(marker, []byte(here), 0o600)
}

// lockHolder reads Chromium's own lock, which is a link to "HOST-PID".
func lockHolder(dir string) (host, pid string) {
	target, _ := os.Readlink(filepath.Join(dir, "SingletonLock"))
	if at := strings.LastIndexByte(target, '-'); at > 0 {
		return target[:at], target[at+1:]
	}
	return "", ""
}

func hasBrowser(ctx context.Context, dir string) bool {
	if socket, err := os.Readlink(filepath.Join(dir, "SingletonSocket")); err == nil {
		if conn, err := new(net.Dialer).DialContext(ctx, "unix", socket); err == nil {
			_ = conn.Close()
			return true
		}
	}
	// A snap's socket is in a /tmp of its own.
	if _, pid := lockHolder(dir); pid != "" {
		command, _ := os.ReadFile(filepath.Join("/proc", pid, "cmdline"))
		return strings.Contains(string(command), "--user-data-dir="+dir)
	}
	// Firefox's lock is a link to "ADDRESS:+PID".
	if link, err := os.Readlink(filepath.Join(dir, "lock")); err == nil {
		command, _ := os.ReadFile(filepath.Join("/proc", link[strings.LastIndexByte(link, '+')+1:], "cmdline"))
		if strings.Contains(string(command), dir) {
			return true
		}
	}
	// On Windows the browser keeps writers out of this file.
	file, err := os.OpenFile(filepath.Join(dir, "lockfile"), os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close()
	}
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}
