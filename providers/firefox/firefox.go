// Package firefox is the provider that drives stock Firefox over WebDriver BiDi.
// It needs Firefox and nothing else.
//
//	b, err := firefox.New(ctx, browser.Config{})
//
// It lacks some of the [provider.Abilities], which `browserctl doctor` lists.
package firefox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
)

// New starts a browser. It is short for [browser.Open] with [Provider].
func New(ctx context.Context, cfg browser.Config) (browser.Browser, error) {
	return browser.Open(ctx, cfg, Provider())
}

// Provider returns the provider named "firefox".
func Provider() provider.Provider { return engine{} }

type engine struct{}

func (engine) Name() string { return "firefox" }

func (engine) Abilities(opts provider.LaunchOptions) []provider.Ability {
	gaps := []provider.Gap{
		provider.Attaching, provider.ClientHints, provider.FileDrops, provider.FolderUploads, provider.EveryPermission,
		provider.HeldButtons, provider.Screencasts,
		provider.PageHeaders, provider.EveryKey, provider.NestedCookies, provider.EmailSelection, provider.TrustedEvents, provider.DragsOutOfFrames, provider.SeparateFocus, provider.Interrupting, provider.RightToLeftOverflow,
	}
	if opts.Remote != nil && !opts.Remote.WebDriver {
		gaps = append(gaps, provider.Looks, provider.Downloads)
	}
	return provider.Abilities(gaps...)
}

func (e engine) Gaps() []provider.Gap { return seam.Declared(e) }

func (engine) Requirements(opts provider.LaunchOptions) []provider.Requirement {
	if opts.Remote != nil {
		return nil
	}
	remedy := "run `browserctl install --provider firefox`, or install Firefox from mozilla.org"
	if opts.Executable != "" || opts.Channel != "" {
		remedy = "correct the setting, or leave it out"
	}
	return []provider.Requirement{{Tool: provider.Firefox, Probe: func() (string, error) { return find(opts) }, Remedy: remedy}}
}

func (engine) Launch(ctx context.Context, opts provider.LaunchOptions) (provider.Browser, error) {
	return launch(ctx, opts)
}

func find(opts provider.LaunchOptions) (string, error) {
	if err := checkChannel(opts); err != nil {
		return "", err
	}
	if opts.Executable != "" {
		path, err := exec.LookPath(opts.Executable)
		if err != nil {
			return "", fmt.Errorf("%q is not a program that can be run", opts.Executable)
		}
		return filepath.Abs(path)
	}
	candidates := []string{"firefox", "firefox-esr"}
	home, _ := os.UserHomeDir() // then there is nothing in it
	switch runtime.GOOS {
	case "darwin":
		for _, root := range []string{"/", home} {
			candidates = append(candidates, filepath.Join(root, "Applications/Firefox.app/Contents/MacOS/firefox"))
		}
	case "windows":
		for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
			candidates = append(candidates, filepath.Join(os.Getenv(root), `Mozilla Firefox\firefox.exe`))
		}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Firefox was found")
}
