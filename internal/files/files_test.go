package files_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
)

func FuzzSafeName(f *testing.F) {
	for _, name := range []string{"../../etc/passwd", `..\x`, ".bashrc", "..", "", "NUL.txt", "a\nb:c", "-rf", "x\u202egnp.exe", strings.Repeat("你", 200) + ".pdf"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, suggested string) {
		name := files.SafeName(suggested)
		if !filepath.IsLocal(name) || strings.ContainsAny(name, "/\\:\n\u202e") || strings.ContainsAny(name[:1], ".-") || len(name) > 200 || !utf8.ValidString(name) {
			t.Fatalf("%q became %q", suggested, name)
		}
	})
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	dir, full := t.TempDir(), errors.New("disk full")
	_, err := files.Create(dir, strconv.Itoa, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return full
	})
	if left, _ := os.ReadDir(dir); !errors.Is(err, full) || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}

func TestUploadsComeOnlyFromTheirFolders(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "up")
	if err := errors.Join(os.MkdirAll(filepath.Join(dir, "sub"), 0o700), os.WriteFile(dir+"/a", []byte("ok"), 0o600), os.WriteFile(dir+"/big", make([]byte, 99), 0o600),
		os.WriteFile(dir+"-not", nil, 0o600), os.Symlink(dir+"-not", dir+"/link")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]fault.Code{
		dir + "/a": "", "a": "", "missing": fault.InvalidArgument,
		dir + "-not": fault.FileNotAllowed, "../up-not": fault.FileNotAllowed, "link": fault.FileNotAllowed, "sub": fault.InvalidArgument, ".": fault.FileNotAllowed, "big": fault.FileNotAllowed,
	} {
		if data, err := files.ReadFrom([]string{dir}, path, 10); fault.Of(err) != want || (len(data) == 1 && data[0].Path == "a" && string(data[0].Data) == "ok") != (want == "") {
			t.Errorf("%s: got %q, %v", path, data, err)
		}
	}
}

func TestAFolderComesWithItsPaths(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"in/set/a": {Data: []byte("1")}, "in/set/deep/b": {Data: []byte("2")}}); err != nil {
		t.Fatal(err)
	}
	found, err := files.ReadFrom([]string{dir}, "in/set/", 2)
	var got string
	for _, file := range found {
		got += fmt.Sprintf("{%s %s}", file.Path, file.Data)
	}
	if err != nil || got != "{set/a 1}{set/deep/b 2}" {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := files.ReadFrom([]string{dir}, "in/set", 1); fault.Of(err) != fault.FileNotAllowed {
		t.Errorf("past the limit: got %v", err)
	}
}

func TestReplaceMakesTheFolderAndWritesThroughLinks(t *testing.T) {
	dir := t.TempDir()
	link, loop := filepath.Join(dir, "link"), filepath.Join(dir, "loop")
	if err := errors.Join(os.Symlink("new/target", link), os.Symlink("loop", loop), files.Replace(link, []byte("tea"))); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(filepath.Join(dir, "new", "target")); string(got) != "tea" {
		t.Errorf("got %q, %v", got, err)
	}
	for _, path := range []string{loop, filepath.Join(dir, "new"), filepath.Join(link, "below")} {
		if files.Replace(path, nil) == nil {
			t.Errorf("%s was replaced", path)
		}
	}
}
