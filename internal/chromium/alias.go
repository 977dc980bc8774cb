package chromium

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

const (
	// On Linux the full browser makes a socket under TMPDIR, and aborts if its path is over 107 bytes.
	longestTempDir = 107 - len("/.org.chromium.Chromium.XXXXXX/SingletonSocket")
	aliasPrefix    = "/tmp/browser-link-"
)

// shortAlias links to a folder whose path is too long for the browser's TMPDIR, so that
// the files stay where the user wants them. It returns "" if there is no need or no way.
func shortAlias(dir string) string {
	if runtime.GOOS != "linux" || len(dir) <= longestTempDir {
		return ""
	}
	alias := aliasPrefix + rand.Text()
	if target, err := filepath.Abs(dir); err != nil || os.Symlink(target, alias) != nil {
		return "" // the headless shell starts all the same
	}
	return alias
}

// sweepAliases removes the links whose folders are gone.
func sweepAliases() {
	aliases, _ := filepath.Glob(aliasPrefix + "*")
	for _, alias := range aliases {
		if _, err := os.Stat(alias); errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(alias) // it may be another user's
		}
	}
}
