// Package testbrowser gives the project's tests real browsers that can reach
// nothing but loopback.
package testbrowser

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/firefox"
)

// Providers are the real ones that drive Chromium.
var Providers = slices.DeleteFunc(slices.Clone(builtin.Providers), func(p provider.Provider) bool { return browserOf(p).Tool != provider.Chromium })

func browserOf(p provider.Provider) provider.Requirement {
	needs := p.Requirements(provider.LaunchOptions{})
	if at := slices.IndexFunc(needs, seam.IsBrowser); at >= 0 {
		return needs[at]
	}
	return provider.Requirement{}
}

// WholeMatrix reports whether every rule is to run on every provider and build, as in make test-all.
func WholeMatrix() bool { return os.Getenv("TEST_ALL") != "" }

// Need skips a test under -short, which runs only what needs no browser.
func Need(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
}

// SkipExamplesIfShort is [Need] for examples, which cannot skip themselves. Call it in TestMain.
func SkipExamplesIfShort(pattern string) {
	if flag.Parse(); testing.Short() {
		_ = flag.Set("test.skip", pattern) // package testing defines it
	}
}

// Each runs a subtest for each of [Providers].
func Each(t *testing.T, test func(*testing.T, provider.Provider)) {
	t.Helper()
	Need(t)
	for _, p := range Providers {
		t.Run(p.Name(), func(t *testing.T) { test(t, p) })
	}
}

// Any is [Each] for a test of what lies above the providers. The first stands for all, but in the whole matrix.
func Any(t *testing.T, test func(*testing.T, provider.Provider)) {
	t.Helper()
	if WholeMatrix() {
		Each(t, test)
		return
	}
	Need(t)
	t.Run(Providers[0].Name(), func(t *testing.T) { test(t, Providers[0]) })
}

// EachBuild runs a subtest for the headless shell, which keeps cross-site frames
// in the page's process, and one for the full browser, which does not. Only
// outside CI may the shell be missing.
func EachBuild(t *testing.T, test func(t *testing.T, executable string)) {
	t.Helper()
	Need(t)
	t.Run("shell", func(t *testing.T) {
		path, err := exec.LookPath("chromium-headless-shell")
		if err != nil && os.Getenv("CI") == "" {
			t.Skip("there is no chromium-headless-shell")
		} else if err != nil {
			t.Fatal(err)
		}
		test(t, offline(t, path))
	})
	t.Run("full", func(t *testing.T) { test(t, FullExecutable(t)) })
}

// Executable returns the browser that would be used by default, started with further flags.
func Executable(t testing.TB, flags ...string) string {
	t.Helper()
	return offline(t, find(t, provider.LaunchOptions{}), flags...)
}

// FullExecutable returns a browser that is not the headless shell.
func FullExecutable(t testing.TB) string {
	t.Helper()
	return offline(t, find(t, provider.LaunchOptions{Headed: true}))
}

// Firefox returns a script that starts Firefox with a proxy that is not there for all but loopback.
func Firefox(t testing.TB) string {
	t.Helper()
	Need(t)
	need := browserOf(firefox.Provider())
	path, err := need.Probe()
	if err != nil {
		t.Fatalf("%v; %s", err, need.Remedy)
	}
	const proxies = "http_proxy=http://127.0.0.1:9 https_proxy=http://127.0.0.1:9 no_proxy=localhost,127.0.0.1"
	return wrap(t, path, fmt.Sprintf("#!/bin/sh\n%s exec '%s' \"$@\"", proxies, path))
}

// For returns the browser of a provider, or "" if it has none.
func For(t testing.TB, p provider.Provider) string {
	t.Helper()
	switch browserOf(p).Tool {
	case provider.Chromium:
		return Executable(t)
	case provider.Firefox:
		return Firefox(t)
	}
	return ""
}

// Open starts a browser that ends with the test.
func Open(t testing.TB, p provider.Provider, cfg browser.Config) browser.Browser {
	t.Helper()
	if cfg.Executable == "" {
		cfg.Executable = For(t, p)
	}
	b, err := browser.Open(t.Context(), cfg, p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	})
	return b
}

func find(t testing.TB, opts provider.LaunchOptions) string {
	t.Helper()
	Need(t)
	need := chromium.Requirement(opts)
	path, err := need.Probe()
	if err != nil {
		t.Fatalf("%v; %s", err, need.Remedy)
	}
	return path
}

// offline writes a script that starts a browser with no name but loopback's.
func offline(t testing.TB, path string, flags ...string) string {
	t.Helper()
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' \"$@\" '--host-resolver-rules=%s'", path,
		"MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
	for _, flag := range flags {
		script += " '" + flag + "'"
	}
	return wrap(t, path, script)
}

// wrap returns a script in place of a program, where scripts can be run.
func wrap(t testing.TB, path, script string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		return path
	}
	wrapper := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(wrapper, []byte(script+"\n"), 0o700); err != nil { //nolint:gosec // it is a program
		t.Fatal(err)
	}
	return wrapper
}
