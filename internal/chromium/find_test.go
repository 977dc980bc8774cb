package chromium

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser/provider"
)

func TestSearchOrder(t *testing.T) {
	t.Setenv("PROGRAMFILES", `C:\Apps`)
	t.Setenv("PLAYWRIGHT_BROWSERS_PATH", t.TempDir())
	for goos, want := range map[string][]string{
		"linux":   {"chromium-headless-shell", "chromium", "google-chrome", "/opt/microsoft/msedge/msedge"},
		"darwin":  {"chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "msedge"},
		"windows": {`C:\Apps\Google\Chrome\Application\chrome.exe`, `C:\Apps\Microsoft\Edge\Application\msedge.exe`},
	} {
		got := slices.DeleteFunc(candidates(goos, provider.LaunchOptions{}), func(c string) bool { return !slices.Contains(want, c) })
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", goos, got, want)
		}
	}
	if all := strings.Join(candidates("linux", provider.LaunchOptions{Headed: true, Channel: "chromium"}), " "); strings.Contains(all, "headless") || strings.Contains(all, "google") {
		t.Errorf("a headed chromium is sought in %s", all)
	}
}

func TestTheSandboxStaysOnExceptAsRootOrWhenAsked(t *testing.T) {
	off := func(opts provider.LaunchOptions) bool { return slices.Contains(Flags(opts), "--no-sandbox") }
	if off(provider.LaunchOptions{}) != (os.Geteuid() == 0) || !off(provider.LaunchOptions{NoSandbox: true}) {
		t.Error(Flags(provider.LaunchOptions{}))
	}
}

func TestEdgeIsFoundOnWindowsWithoutTheVariableForItsFolder(t *testing.T) {
	t.Setenv("PROGRAMFILES(X86)", "")
	t.Setenv("SYSTEMDRIVE", "D:")
	all := candidates("windows", provider.LaunchOptions{Channel: "msedge"})
	if !slices.Contains(all, `D:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`) {
		t.Error(all)
	}
}
