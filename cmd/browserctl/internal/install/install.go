// Package install fetches what a provider needs, when a person asks for that.
package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/playwright"
)

// Missing installs the requirements whose probes fail, and reports to log.
func Missing(ctx context.Context, needs []provider.Requirement, log io.Writer) error {
	for _, need := range needs {
		if _, err := need.Probe(); err == nil {
			continue
		}
		fmt.Fprintf(log, "Installing %s\n", need.Tool)
		var err error
		switch {
		case need.Tool == provider.Chromium && isDebian():
			err = apt(ctx, log, "chromium-headless-shell", "fonts-liberation")
		case need.Tool == provider.Firefox && isDebian():
			err = apt(ctx, log, "firefox-esr", "fonts-liberation")
		case need.Tool == provider.Firefox:
			err = errors.New("get it from mozilla.org, or from your system's packages")
		default:
			err = playwright.Install(ctx, &playwright.InstallOptions{Chromium: need.Tool == provider.Chromium})
		}
		if err != nil {
			return fmt.Errorf("installing %s: %w", need.Tool, err)
		}
	}
	return nil
}

// isDebian leaves out Ubuntu, whose Chromium is a snap with no headless shell.
func isDebian() bool {
	release, _ := os.ReadFile("/etc/os-release")
	return strings.Contains("\n"+string(release), "\nID=debian\n")
}

func apt(ctx context.Context, log io.Writer, packages ...string) error {
	for _, args := range [][]string{{"update", "-qq"}, append([]string{"install", "-y", "-qq", "--no-install-recommends"}, packages...)} {
		words := append([]string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get"}, args...)
		if os.Geteuid() != 0 {
			words = append([]string{"sudo"}, words...)
		}
		cmd := exec.CommandContext(ctx, words[0], words[1:]...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, log, log
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(words, " "), err)
		}
	}
	return nil
}
