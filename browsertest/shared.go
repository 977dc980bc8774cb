package browsertest

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/result"
)

// This file has what all tests share: the browsers, and the settings of the environment.

const launchTimeout = 30 * time.Second

var (
	mu       sync.Mutex
	browsers = map[string]browser.Browser{} // by provider
)

func shared(ctx context.Context, provider string, stretch factor) (browser.Browser, error) {
	provider = cmp.Or(provider, os.Getenv("BROWSERTEST_PROVIDER"), builtin.Names()[0])
	mu.Lock()
	defer mu.Unlock()
	if b := browsers[provider]; b != nil {
		return b, nil
	}
	var remote *browser.Remote
	if server := os.Getenv("BROWSERTEST_WEBDRIVER"); server != "" {
		// Each test then gives its slot back as it ends, even in a package without Main.
		remote = &browser.Remote{URL: server, WebDriver: true, PerSession: true}
	}
	b, err := browser.Open(ctx, browser.Config{
		Remote: remote, LaunchTimeout: stretch.of(launchTimeout),
		Provider: provider, Executable: os.Getenv("BROWSERTEST_EXECUTABLE"),
		Headed: isSet("BROWSERTEST_HEADED"), NoSandbox: isSet("BROWSERTEST_NO_SANDBOX"),
		AllowEvaluate: true, UploadDirs: []string{".", cmp.Or(os.Getenv("GOTMPDIR"), os.TempDir())},
		DownloadDir: filepath.Join(sharedArtifactDir(), "downloads"), ActionTimeout: stretch.of(defaultTimeout),
	}, builtin.Providers...)
	if err == nil {
		browsers[provider] = b
	}
	return b, err
}

// Main runs a package's tests, closes the shared browser and exits:
//
//	func TestMain(m *testing.M) { browsertest.Main(m) }
//
// It is optional. Without it the browser still exits with the tests, and the
// next run removes its temporary profile.
func Main(m *testing.M) { os.Exit(Run(m)) }

// Run is [Main] for a TestMain that has more to do. It returns the exit code.
func Run(m *testing.M) int {
	code := m.Run()
	mu.Lock()
	defer mu.Unlock()
	var err error
	for _, b := range browsers {
		err = errors.Join(err, b.Close())
	}
	if clear(browsers); err != nil {
		fmt.Fprintln(os.Stderr, "browsertest:", err)
		return 1
	}
	return code
}

func isSet(variable string) bool {
	value := os.Getenv(variable)
	return value != "" && value != "0" && value != "false"
}

func sharedArtifactDir() string { return cmp.Or(os.Getenv("BROWSERTEST_ARTIFACTS"), result.Dir) }

// ownArtifactDir returns the folder that go test -artifacts, of Go 1.26, keeps for a test, or else "".
func ownArtifactDir(t testing.TB) string {
	keeper, ok := t.(interface{ ArtifactDir() string })
	if wanted := flag.Lookup("test.artifacts"); !ok || wanted == nil || wanted.Value.String() != "true" {
		return ""
	}
	return keeper.ArtifactDir()
}
