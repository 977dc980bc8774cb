package playwright

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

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
	hired     devtools.Hired
	scratch   string
	remote    bool
	lasting   bool                           // it has a profile to write out
	attached  atomic.Pointer[browserContext] // a person's, if we work in it
	done      chan struct{}
	close     func() error
}

// savePatience is how long a browser gets to write a lasting profile out.
const savePatience = 10 * time.Second

// launch starts a driver, with which open gets the browser.
func launch(ctx context.Context, opts provider.LaunchOptions, hired devtools.Hired, open func(*driver) (pw.Browser, error)) (*chrome, error) {
	b := &chrome{remote: opts.Remote != nil, hired: hired, done: make(chan struct{})}
	lost := sync.OnceFunc(func() { close(b.done) })
	d, err := startDriver(ctx, opts, lost)
	if err != nil {
		return nil, err
	}
	b.scratch = d.scratch.Dir
	b.close = sync.OnceValue(func() error {
		defer lost()
		if b.browser != nil {
			limit := stopPatience
			if b.lasting {
				limit = savePatience
			}
			patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
			defer cancel()
			_ = do(patience, func() error { return b.browser.Close() }) // it may be dead already
		}
		return errors.Join(d.stop(), hired.Close())
	})

	if b.browser, err = open(d); err == nil {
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
		err = devtools.DownloadTo(ctx, b.root, "", "")
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	b.gate = devtools.NewGate(b.root)
	b.root.listen(func(m devtools.Message) {
		b.gate.Handle(m)
		if begun, c := b.downloads.Handle(m), b.attached.Load(); begun != nil && c != nil {
			c.announce(begun)
		}
	})
	b.hired.FindFolder(ctx, b.root, &b.downloads)
	b.hired.Watch(b.done, lost)
	go func() {
		devtools.AwaitSilence(b.root, b.done)
		lost()
	}()
	return b, nil
}

func start(ctx context.Context, d *driver, opts provider.LaunchOptions, how chromium.Start) (pw.Browser, error) {
	if opts.Remote != nil {
		return connect(ctx, d, opts, pw.BrowserTypeConnectOverCDPOptions{})
	}
	path, err := chromium.Find(opts)
	if err != nil {
		return nil, err
	}
	b, err := d.Chromium.Launch(processOptions(ctx, path, d, opts, how))
	return b, startError(path, err)
}

func processOptions(ctx context.Context, path string, d *driver, opts provider.LaunchOptions, how chromium.Start) pw.BrowserTypeLaunchOptions {
	return pw.BrowserTypeLaunchOptions{
		ExecutablePath: &path, Headless: pw.Bool(!opts.Headed), Timeout: timeout(ctx),
		// With Playwright's flags goes its --no-sandbox.
		IgnoreAllDefaultArgs: pw.Bool(true),
		Args:                 how.CommandLine(opts, d.scratch),
		// Signals are for the Go program to handle.
		HandleSIGINT: pw.Bool(false), HandleSIGTERM: pw.Bool(false), HandleSIGHUP: pw.Bool(false),
	}
}

func startError(path string, err error) error {
	if err != nil && errors.Is(translate(err), provider.ErrClosed) {
		var printed string
		if lines := browserOutput.FindAllStringSubmatch(err.Error(), -1); lines != nil {
			printed = lines[len(lines)-1][1]
		}
		return chromium.ExitedAtOnce(path, printed)
	}
	return err
}

var browserOutput = regexp.MustCompile(`\[pid=\d+\]\[err\] (.+)`)

func connect(ctx context.Context, d *driver, opts provider.LaunchOptions, overCDP pw.BrowserTypeConnectOverCDPOptions) (pw.Browser, error) {
	b, err := dial(ctx, d, opts, overCDP)
	if err != nil {
		// The call log that follows has the URL and the headers.
		reason, _, _ := strings.Cut(err.Error(), "\nCall log")
		return nil, devtools.ConnectError(errors.New(reason))
	}
	return b, nil
}

func dial(ctx context.Context, d *driver, opts provider.LaunchOptions, overCDP pw.BrowserTypeConnectOverCDPOptions) (pw.Browser, error) {
	remote := opts.Remote
	if !remote.Playwright {
		address, err := devtools.Endpoint(ctx, remote)
		if err != nil {
			return nil, err
		}
		overCDP.Headers, overCDP.Timeout = remote.Headers, timeout(ctx)
		return d.Chromium.ConnectOverCDP(address, overCDP)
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
