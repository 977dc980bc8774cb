// Package chromium finds a Chromium and says how to start it.
package chromium

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/browser/browser/provider"
)

// Channels are the families of browser, in the order in which they are searched.
var Channels = []string{"chromium", "chrome", "msedge", "edge"}

// Requirement is the need for the browser that opts asks for.
func Requirement(opts provider.LaunchOptions) provider.Requirement {
	remedy := "run `browserctl install`, or install Chromium, Chrome or Edge"
	switch {
	case opts.Executable != "":
		remedy = "correct the executable setting, or leave it out to search for a browser"
	case opts.Channel != "" && opts.Channel != "chromium":
		remedy = "install that browser, or leave the channel setting out"
	}
	return provider.Requirement{Tool: provider.Chromium, Probe: func() (string, error) { return Find(opts) }, Remedy: remedy}
}

// Find returns the path of the browser that opts asks for.
func Find(opts provider.LaunchOptions) (string, error) {
	if opts.Executable != "" {
		path, err := exec.LookPath(opts.Executable)
		if err != nil {
			return "", fmt.Errorf("%q is not a program that can be run", opts.Executable)
		}
		return filepath.Abs(path)
	}
	for _, candidate := range candidates(runtime.GOOS, opts) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no %s was found", cmp.Or(opts.Channel, "Chromium, Chrome or Edge"))
}

func candidates(goos string, opts provider.LaunchOptions) []string {
	var all []string
	wants := func(channels ...string) bool { return opts.Channel == "" || slices.Contains(channels, opts.Channel) }
	if wants("chromium") {
		if !opts.Headed {
			all = append(all, "chromium-headless-shell", "chrome-headless-shell")
		}
		all = append(all, "chromium", "chromium-browser")
		all = append(all, installed(goos, "/snap/bin/chromium", "Chromium", `Chromium\Application\chrome.exe`)...)
	}
	if wants("chrome") {
		all = append(all, "google-chrome", "google-chrome-stable", "chrome")
		all = append(all, installed(goos, "/opt/google/chrome/chrome", "Google Chrome", `Google\Chrome\Application\chrome.exe`)...)
	}
	if wants("msedge", "edge") {
		all = append(all, "msedge", "microsoft-edge", "microsoft-edge-stable")
		all = append(all, installed(goos, "/opt/microsoft/msedge/msedge", "Microsoft Edge", `Microsoft\Edge\Application\msedge.exe`)...)
	}
	if wants("chromium") {
		all = append(all, downloaded(opts.Headed)...)
	}
	return all
}

// installed returns where a system's installer puts a browser.
func installed(goos, linux, macApp, windows string) []string {
	switch goos {
	case "darwin":
		app := "/Applications/" + macApp + ".app/Contents/MacOS/" + macApp
		return []string{app, os.Getenv("HOME") + app}
	case "windows":
		var paths []string
		for _, variable := range []string{"LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"} {
			if root := os.Getenv(variable); root != "" {
				paths = append(paths, root+`\`+windows)
			}
		}
		// MCP clients pass their servers only a few variables.
		drive := cmp.Or(os.Getenv("SYSTEMDRIVE"), os.Getenv("HOMEDRIVE"), "C:")
		return append(paths, drive+`\Program Files\`+windows, drive+`\Program Files (x86)\`+windows)
	default:
		return []string{linux}
	}
}

// downloaded returns the builds that Playwright has downloaded, newest first.
func downloaded(headed bool) []string {
	cache, _ := os.UserCacheDir()
	root := cmp.Or(os.Getenv("PLAYWRIGHT_BROWSERS_PATH"), filepath.Join(cache, "ms-playwright"))
	patterns := []string{
		"chromium_headless_shell-*/*/*headless?shell", "chromium_headless_shell-*/*/*headless?shell.exe",
		"chromium-*/*/chrome", "chromium-*/*/chrome.exe", "chromium-*/*/*.app/Contents/MacOS/*",
	}
	var paths []string
	for _, pattern := range patterns {
		if headed && strings.Contains(pattern, "headless") {
			continue
		}
		found, _ := filepath.Glob(filepath.Join(root, filepath.FromSlash(pattern)))
		slices.Reverse(found)
		paths = append(paths, found...)
	}
	return paths
}
