package browsertest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAllAdviceThatIsRewordedIsStillGiven(t *testing.T) {
	var source strings.Builder
	for _, dir := range []string{"../internal", "../refs"} {
		if err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasSuffix(path, "_test.go") {
				text, _ := os.ReadFile(path)
				source.Write(text)
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	for pair := range slices.Chunk(advice, 2) {
		if !strings.Contains(source.String(), strings.TrimPrefix(pair[0], "; ")) {
			t.Errorf("nothing says %q", pair[0])
		}
	}
}

func TestAPagesTextIsNotReworded(t *testing.T) {
	const page = `"say \"; answer it with dialog\""`
	if got := inTestsWords(page + "; answer it with dialog"); got != page+"; answer it with AnswerDialog" {
		t.Errorf("got %s", got)
	}
}
