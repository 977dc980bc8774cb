package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

func TestALongTempDirLaunches(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		testbrowser.EachBuild(t, func(t *testing.T, executable string) {
			long := filepath.Join(t.TempDir(), strings.Repeat("x", 100))
			must(0, os.Mkdir(long, 0o700))(t)
			t.Setenv("TMPDIR", long)
			b := testbrowser.Open(t, p, browser.Config{Executable: executable})
			wantText(t, must(session(t, b, "a").Navigate(t.Context(), testsite.New(t).Add("/", "Tea")))(t).String(), "Tea")
			must(0, b.Close())(t)
			if left := must(os.ReadDir(long))(t); len(left) > 0 {
				t.Errorf("%v is left", left)
			}
		})
	})
}
