package playwright

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"strings"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// A chrome implements provider.Browser.
type chrome struct {
	browser   pw.Browser
	gate      *devtools.Gate
	root      session
	downloads devtools.Downloads
	scratch   string
	remote    bool
	done      chan struct{}
	close     func() error
}

func launch(ctx context.Context, opts provider.LaunchOptions) (provider.Browser, error) {
	b := &chrome{remote: opts.Remote != nil, done: make(chan struct{})}
	lost := sync.OnceFunc(func() { close(b.done) })
	d, err := startDriver(ctx, opts, lost)
	if err != nil {
		return nil, err
	}
	b.scratch = d.scratch.Dir
	b.close = sync.OnceValue(func() error {
		defer lost()
		if b.browser != nil {
			patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopPatience)
			defer cancel()
			_ = do(patience, func() error { return b.browser.Close() }) // it may be dead already
		}
		return d.stop()
	})

	if b.browser, err = start(ctx, d, opts); err == nil {
		b.browser.OnDisconnected(func(pw.Browser) { lost() })
		b.root.CDPSession, err = b.browser.NewBrowserCDPSession()
	}
	if err == nil {
		err = devtools.CheckVersion(ctx, b.root)
	}
	if err == nil {
		err = devtools.CheckConfined(ctx, b.root, opts)
	}
	if err == nil {
		// This changes nothing, and is the only way to hear how far downloads have come.
		err = devtools.Do(ctx, b.root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
			Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDefault, EventsEnabled: devtools.True(),
		})
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	b.gate = devtools.NewGate(b.root)
	b.root.listen(func(m devtools.Message) {
		b.gate.Handle(m)
		b.downloads.Handle(m)
	})
	go func() {
		devtools.AwaitSilence(b.root, b.done)
		lost()
	}()
	return b, nil
}

func start(ctx context.Context, d *driver, opts provider.LaunchOptions) (pw.Browser, error) {
	if opts.Remote != nil {
		b, err := connect(ctx, d, opts)
		if err != nil {
			// The call log that follows has the URL and the headers.
			reason, _, _ := strings.Cut(err.Error(), "\nCall log")
			return nil, devtools.ConnectError(errors.New(reason))
		}
		return b, nil
	}
	path, err := chromium.Find(opts)
	if err != nil {
		return nil, err
	}
	b, err := d.Chromium.Launch(pw.BrowserTypeLaunchOptions{
		ExecutablePath: &path, Headless: pw.Bool(!opts.Headed), Timeout: timeout(ctx),
		// With Playwright's flags goes its --no-sandbox.
		IgnoreAllDefaultArgs: pw.Bool(true),
		Args:                 append(chromium.Flags(opts), "--remote-debugging-pipe", "--user-data-dir="+d.scratch.Profile()),
		// Signals are for the Go program to handle.
		HandleSIGINT: pw.Bool(false), HandleSIGTERM: pw.Bool(false), HandleSIGHUP: pw.Bool(false),
	})
	if err != nil && errors.Is(translate(err), provider.ErrClosed) {
		var printed string
		if lines := browserOutput.FindAllStringSubmatch(err.Error(), -1); lines != nil {
			printed = lines[len(lines)-1][1]
		}
		return nil, chromium.ExitedAtOnce(path, printed)
	}
	return b, err
}

var browserOutput = regexp.MustCompile(`\[pid=\d+\]\[err\] (.+)`)

func connect(ctx context.Context, d *driver, opts provider.LaunchOptions) (pw.Browser, error) {
	remote := opts.Remote
	if !remote.Playwright {
		address, err := devtools.Endpoint(ctx, remote)
		if err != nil {
			return nil, err
		}
		return d.Chromium.ConnectOverCDP(address, pw.BrowserTypeConnectOverCDPOptions{Headers: remote.Headers, Timeout: timeout(ctx)})
	}
	// A server heeds switches and an executable only if it was started with --unsafe.
	wishes := map[string]any{"headless": !opts.Headed}
	if opts.Confined {
		wishes["args"] = chromium.ConfiningFlags
	}
	if opts.Executable != "" {
		wishes["executablePath"] = opts.Executable
	}
	encoded, err := json.Marshal(wishes)
	if err != nil {
		return nil, err
	}
	headers := map[string]string{"x-playwright-launch-options": string(encoded)}
	maps.Copy(headers, remote.Headers)
	return d.Chromium.Connect(remote.URL, pw.BrowserTypeConnectOptions{Headers: headers, Timeout: timeout(ctx)})
}

// timeout makes Playwright give a call up soon after ctx does. Zero is no limit.
func timeout(ctx context.Context) *float64 {
	deadline, ok := ctx.Deadline()
	if !ok {
		return pw.Float(0)
	}
	return pw.Float(float64((max(0, time.Until(deadline)) + time.Second).Milliseconds()))
}

func (b *chrome) Done() <-chan struct{} { return b.done }

func (b *chrome) Close() error { return b.close() }
