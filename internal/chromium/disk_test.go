package chromium

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/browser/browser/internal/fault"
)

func TestLocalStorageThatAFullDiskHasCostComesBack(t *testing.T) {
	for name, c := range map[string]struct {
		full, deleted, killed bool
		want                  string
	}{
		"with room":                    {want: "new"},
		"full":                         {full: true, want: "new"},
		"full, and deleted":            {full: true, deleted: true, want: "old"},
		"full, deleted and killed":     {full: true, deleted: true, killed: true, want: "old"},
		"killed":                       {killed: true, want: "new"},
		"deleted because it is broken": {deleted: true, want: "new"},
	} {
		dir := t.TempDir()
		lock := filepath.Join(dir, markedFile)
		data := filepath.Join(filepath.Dir(lock), "000003.log")
		create := func(content string) error {
			return errors.Join(os.MkdirAll(filepath.Dir(lock), 0o700), os.WriteFile(lock, nil, 0o600), os.WriteFile(data, []byte(content), 0o600))
		}
		must := func(err error) {
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		must(create("old"))
		guard, err := guardDisk(dir)
		must(errors.Join(err, os.WriteFile(data, []byte("new"), 0o600)))
		if c.full {
			must(os.Remove(filepath.Join(dir, hadRoomFile)))
		}
		if c.deleted {
			must(create("new"))
		}
		if c.killed {
			close(guard.done)
			guard.watching.Wait()
			guard, err = guardDisk(dir)
			must(err)
		}
		if err := guard.end(); errors.Is(err, fault.SaveFailed) != (c.full && !c.killed) {
			t.Errorf("%s: the error is %v", name, err)
		}
		got, _ := os.ReadFile(data)
		if left, _ := os.ReadDir(dir); string(got) != c.want || len(left) != 1 {
			t.Errorf("%s: the storage is %q, and the profile has %v", name, got, left)
		}
	}
}
