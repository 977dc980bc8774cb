package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"
	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
)

type (
	// A reader loads a page in its session, and returns the rows.
	reader func(url string) ([]lot, error)
	// An opener makes an isolated session with a viewport of 1280 by 800.
	opener func() (reader, error)
)

// offline keeps Chromium from resolving any name.
const offline = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

// start starts a tool's browser, with the tool's own defaults.
func start(ctx context.Context, tool string) (open opener, stop func(), err error) {
	shell, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		return nil, nil, err
	}
	switch tool {
	case "rod":
		return startRod(shell)
	case "chromedp":
		return startChromedp(ctx, shell)
	case "firefox":
		const nowhere = "http://127.0.0.1:9"
		if err := cmp.Or(os.Setenv("http_proxy", nowhere), os.Setenv("https_proxy", nowhere), os.Setenv("no_proxy", "127.0.0.1")); err != nil {
			return nil, nil, err
		}
		return startOurs(ctx, browser.Config{Provider: tool})
	case "ours":
		tool = "chromedp"
	}
	return startOurs(ctx, browser.Config{Provider: tool, Executable: shell, NoSandbox: true, Args: []string{"--host-resolver-rules=" + offline}})
}

func startOurs(ctx context.Context, cfg browser.Config) (opener, func(), error) {
	cfg.AllowEvaluate = true
	b, err := browser.Open(ctx, cfg, builtin.Providers...)
	return func() (reader, error) {
		s, err := b.Session(ctx, rand.Text(), &browser.SessionOptions{NoViews: true})
		return func(url string) (lots []lot, err error) {
			if _, err = s.Navigate(ctx, url); err == nil {
				err = s.EvaluateInto(ctx, &lots, "", readLots)
			}
			return lots, err
		}, err
	}, func() { _ = b.Close() }, err
}

func startRod(shell string) (opener, func(), error) {
	process := launcher.New().Bin(shell).NoSandbox(true).Leakless(false).Set("host-resolver-rules", offline)
	address, err := process.Launch()
	if err != nil {
		return nil, nil, err
	}
	b := rod.New().ControlURL(address)
	return func() (reader, error) {
		own, err := b.Incognito()
		if err != nil {
			return nil, err
		}
		page, err := own.Page(proto.TargetCreateTarget{})
		return func(url string) (lots []lot, err error) {
			if err := cmp.Or(page.Navigate(url), page.WaitLoad()); err != nil {
				return nil, err
			}
			value, err := page.Eval(readLots)
			if err == nil {
				err = value.Value.Unmarshal(&lots)
			}
			return lots, err
		}, err
	}, func() { _ = b.Close(); process.Cleanup() }, b.Connect()
}

func startChromedp(ctx context.Context, shell string) (opener, func(), error) {
	flags := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(shell), chromedp.NoSandbox, chromedp.Flag("host-resolver-rules", offline))
	ctx, stop := chromedp.NewExecAllocator(ctx, flags...)
	ctx, _ = chromedp.NewContext(ctx)
	return func() (reader, error) {
		tab, _ := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
		return func(url string) ([]lot, error) {
			if err := chromedp.Do(tab, chromedp.Navigate(url)); err != nil {
				return nil, err
			}
			return chromedp.Run(tab, chromedp.Evaluate[[]lot]("("+readLots+")()"))
		}, chromedp.Do(tab, chromedp.EmulateViewport(1280, 800))
	}, stop, chromedp.Do(ctx)
}
