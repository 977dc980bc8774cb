package chromium

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser/provider"
)

func newScratch(t *testing.T, opts provider.LaunchOptions) *Scratch {
	t.Helper()
	s, err := NewScratch(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Remove() })
	return s
}

func TestALongTempDirGetsAShortAliasThatDoesNotOutliveIt(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("x", 100))
	if err := os.Mkdir(long, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", long)
	killed := newScratch(t, provider.LaunchOptions{})
	_ = killed.lock.Unlock()
	s := newScratch(t, provider.LaunchOptions{})
	alias := s.Env()["TMPDIR"]
	if target, _ := os.Readlink(alias); len(alias) > longestTempDir || filepath.Dir(target) != long {
		t.Errorf("TMPDIR is %s, which leads to %q", alias, target)
	}
	_ = s.Remove()
	for _, path := range []string{alias, s.Dir, killed.alias, killed.Dir} {
		if _, err := os.Lstat(path); err == nil {
			t.Errorf("%s is left", path)
		}
	}
}

func TestASnapGetsAFolderThatItCanSee(t *testing.T) {
	home, bin := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Chdir(bin)
	if err := errors.Join(
		os.WriteFile("snap", nil, 0o700), os.Symlink("snap", "chromium"), os.Symlink("chromium", "link"),
		os.WriteFile("script", []byte("#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n"), 0o700),
		os.WriteFile("other", []byte("#!/bin/sh\n# not /snap/bin/chromium\nexec /opt/chrome\n"), 0o700),
	); err != nil {
		t.Fatal(err)
	}
	shared := filepath.Join(home, "snap/chromium/common")
	for name, want := range map[string]string{"chromium": shared, "link": shared, "script": shared, "other": filepath.Clean(os.TempDir())} {
		if s := newScratch(t, provider.LaunchOptions{Executable: filepath.Join(bin, name)}); filepath.Dir(s.Dir) != want {
			t.Errorf("%s: the folder is %s, want it in %s", name, s.Dir, want)
		}
	}
}
