// Package output checks what an example prints.
package output

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/testbrowser"
)

// Expect runs an example, and fails the test unless it prints every wanted text.
func Expect(t *testing.T, run func() error, wanted ...string) {
	t.Helper()
	testbrowser.Need(t)
	file, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	stdout := os.Stdout
	os.Stdout = file
	err = run()
	os.Stdout = stdout
	printed, _ := os.ReadFile(file.Name())
	for _, text := range wanted {
		if err != nil || !strings.Contains(string(printed), text) {
			t.Fatalf("want %q; got the error %v after\n%s", text, err, printed)
		}
	}
}

// OnEachProvider runs a subtest for each, with a browser that reaches only loopback.
func OnEachProvider(t *testing.T, cfg browser.Config, test func(*testing.T, browser.Browser)) {
	t.Helper()
	testbrowser.Need(t)
	for _, p := range builtin.Providers {
		t.Run(p.Name(), func(t *testing.T) { test(t, testbrowser.Open(t, p, cfg)) })
	}
}
