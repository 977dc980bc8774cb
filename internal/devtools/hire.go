package devtools

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/target"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/webdriver"
	"github.com/browser/browser/provider"
)

const (
	// trialURL is downloaded to learn where a browser saves files.
	trialURL   = "data:application/octet-stream,trial"
	trialLimit = 3 * time.Second
)

// A Hired is a browser of a WebDriver server's. The zero value stands for any other, and does nothing.
type Hired struct {
	*webdriver.Session
	// Folder is where a Grid hands downloads over from, on the browser's machine. It is empty if there is none.
	Folder string
}

// Hire takes a browser from the WebDriver server of opts, if they name one, and returns the options that lead to it.
func Hire(ctx context.Context, opts provider.LaunchOptions, start chromium.Start) (provider.LaunchOptions, Hired, error) {
	if opts.Remote == nil || !opts.Remote.WebDriver {
		return opts, Hired{}, nil
	}
	name, key := "chrome", "goog:chromeOptions"
	if opts.Channel == "msedge" {
		name, key = "MicrosoftEdge", "ms:edgeOptions"
	}
	options := webdriver.Capabilities{"args": start.ForDriver(opts)}
	if opts.Executable != "" {
		options["binary"] = opts.Executable
	}
	session, err := webdriver.Open(ctx, opts.Remote, webdriver.Capabilities{"browserName": name, key: options})
	if err != nil {
		return opts, Hired{}, err
	}
	if opts.Remote, err = session.CDP(); err != nil {
		return opts, Hired{}, errors.Join(err, session.Close())
	}
	return opts, Hired{Session: session}, nil
}

// FindFolder sets Folder. A Grid tells it only to the browser's own context, so that downloads a trial.
// The headless shell has no such setting. Downloads must be getting the root's events.
func (h *Hired) FindFolder(ctx context.Context, root Session, downloads *Downloads) {
	if !h.KeepsDownloads() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, trialLimit)
	defer cancel()
	begun := downloads.expectTrial()
	if DownloadTo(ctx, root, "", "") != nil {
		return
	}
	tab, err := Call(ctx, root, target.CreateTarget, target.CreateTargetParams{URL: trialURL})
	if err != nil {
		return
	}
	defer Do(ctx, root, target.CloseTarget, target.CloseTargetParams(tab)) //nolint:errcheck // it may have closed itself
	select {
	case trial := <-begun:
		if trial.Await(ctx, root, "", nil) == nil {
			h.Folder = trial.path[:max(0, strings.LastIndexAny(trial.path, `/\`))]
		}
	case <-ctx.Done():
	}
}
