package playwright

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	pw "github.com/mxschmitt/playwright-go"
)

const (
	nodeVariable = "PLAYWRIGHT_NODEJS_PATH"
	oldestNode   = 20
)

// InstallOptions configure [Install]. The zero value is ready for use.
type InstallOptions struct {
	// Chromium also downloads Playwright's build of the browser.
	Chromium bool
}

// Install downloads the Playwright driver into the user's cache, and Node.js
// too unless a recent one is on PATH. The options may be nil. Nothing else in
// the library installs anything.
func Install(ctx context.Context, opts *InstallOptions) error {
	chromium := opts != nil && opts.Chromium
	if node, err := findNode(); err == nil && os.Getenv(nodeVariable) == "" && isRecent(ctx, node) {
		// playwright-go has no other way to be told.
		if err := os.Setenv(nodeVariable, node); err != nil {
			return err
		}
		defer os.Unsetenv(nodeVariable)
	}
	return do(ctx, func() error {
		return pw.Install(&pw.RunOptions{SkipInstallBrowsers: !chromium, Browsers: []string{"chromium"}})
	})
}

func isRecent(ctx context.Context, node string) bool {
	version, _ := exec.CommandContext(ctx, node, "--version").Output()
	var major int
	_, err := fmt.Sscanf(string(version), "v%d", &major)
	return err == nil && major >= oldestNode
}

// driverVersion is the version of Playwright that playwright-go speaks to.
func driverVersion() string {
	driver, _ := pw.NewDriver(&pw.RunOptions{DriverDirectory: "."}) // fails only for lack of a folder
	return driver.Version
}

// driverDir is where playwright-go installs the driver.
func driverDir() string {
	home, _ := os.UserHomeDir()
	cache := map[string]string{"windows": "AppData/Local", "darwin": "Library/Caches"}[runtime.GOOS]
	return cmp.Or(os.Getenv("PLAYWRIGHT_DRIVER_PATH"), filepath.Join(home, cmp.Or(cache, ".cache"), "ms-playwright-go", driverVersion()))
}

func findNode() (string, error) {
	candidates := []string{filepath.Join(driverDir(), "node"), "node"}
	if stated := os.Getenv(nodeVariable); stated != "" {
		candidates = []string{stated}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("%s was not found", candidates[len(candidates)-1])
}

// findDriver returns the path of the driver's cli.js.
func findDriver() (string, error) {
	cli := cmp.Or(os.Getenv("PLAYWRIGHT_CLI_PATH"), filepath.Join(driverDir(), "package", "cli.js"))
	data, err := os.ReadFile(filepath.Join(filepath.Dir(cli), "package.json"))
	if err != nil {
		return "", errors.New("it is not installed")
	}
	var manifest struct{ Version string }
	if err := json.Unmarshal(data, &manifest); err != nil || manifest.Version != driverVersion() {
		return "", fmt.Errorf("%s is version %q, and %s is needed", cli, manifest.Version, driverVersion())
	}
	return filepath.Abs(cli)
}
