package chromedp

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// A chrome implements provider.Browser.
type chrome struct {
	conn      *conn
	root      *session
	gate      *devtools.Gate
	downloads devtools.Downloads
	scratch   *chromium.Scratch
	process   *process // nil if the browser is remote
	hired     devtools.Hired
	close     func() error

	mu       sync.Mutex
	contexts map[cdp.BrowserContextID]*browserContext
}

func launch(ctx context.Context, opts provider.LaunchOptions, start chromium.Start) (provider.Browser, error) {
	b, err := connect(ctx, opts, start)
	if err != nil {
		return nil, err
	}
	if err := b.root.all(ctx, autoAttach("page")); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// connect starts or dials a browser, whose tabs are not yet attached to.
func connect(ctx context.Context, opts provider.LaunchOptions, start chromium.Start) (*chrome, error) {
	opts, hired, err := devtools.Hire(ctx, opts, start)
	if err != nil {
		return nil, err
	}
	scratch, err := chromium.NewScratch(opts)
	if err != nil {
		return nil, errors.Join(err, hired.Close())
	}
	b := &chrome{scratch: scratch, hired: hired, contexts: map[cdp.BrowserContextID]*browserContext{}}
	var transport chromedp.Transport
	if opts.Remote != nil {
		transport, err = dial(ctx, opts.Remote)
	} else {
		b.process, transport, err = startProcess(opts, start, scratch)
	}
	if err != nil {
		return nil, errors.Join(err, hired.Close(), scratch.Remove())
	}

	b.conn = newConn(transport)
	b.root = b.conn.session("", nil)
	b.root.handle = b.handle
	b.gate = devtools.NewGate(b.root)
	b.close = sync.OnceValue(func() error {
		if start.Profile != "" {
			b.saveProfile()
		}
		if b.process != nil {
			b.process.stop()
		}
		b.conn.close()
		return errors.Join(b.hired.Close(), scratch.Remove())
	})
	b.conn.start()

	if err = devtools.CheckVersion(ctx, b.root); err == nil {
		err = devtools.CheckConfined(ctx, b.root, opts)
	}
	if err != nil {
		_ = b.Close()
		if b.process != nil && errors.Is(err, provider.ErrClosed) {
			err = chromium.ExitedAtOnce(b.process.cmd.Path, b.process.output.String())
		}
		return nil, err
	}
	b.hired.FindFolder(ctx, b.root, &b.downloads)
	b.hired.Watch(b.conn.done, b.conn.close)
	go func() {
		devtools.AwaitSilence(b.root, b.conn.done)
		b.conn.close()
	}()
	return b, nil
}

func dial(ctx context.Context, to *provider.Remote) (chromedp.Transport, error) {
	if to.Playwright {
		return nil, errors.New("only the playwright provider can connect to a Playwright server")
	}
	address, err := devtools.Endpoint(ctx, to)
	if err != nil {
		return nil, err
	}
	header := http.Header{}
	for name, value := range to.Headers {
		header.Set(name, value)
	}
	socket, err := remote.DialContext(ctx, address, remote.WithConnHTTPHeader(header))
	if err != nil {
		return nil, devtools.ConnectError(err)
	}
	return socket, nil
}

// autoAttach makes new targets of some types wait until we have set them up.
func autoAttach(types ...string) devtools.Command {
	filter := make(target.Filter, len(types))
	for i, name := range types {
		filter[i].Type = name
	}
	return devtools.With(target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: devtools.True(), Filter: filter,
	})
}

var resume = devtools.With(runtime.RunIfWaitingForDebugger, cdp.Empty{})

func (b *chrome) handle(m devtools.Message) {
	b.gate.Handle(m)
	if d := b.downloads.Handle(m); d != nil {
		b.announce(d)
	}
	devtools.On(m, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		s := b.conn.session(e.SessionID, b.root)
		if owner := b.ownerOf(e.TargetInfo); owner != nil {
			owner.attach(s, e.TargetInfo)
			return
		}
		// A tab of someone else's, in a shared browser.
		go func() {
			_ = s.all(context.Background(), resume)
			_ = devtools.Do(context.Background(), b.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.id})
		}()
	})
}

func (b *chrome) Done() <-chan struct{} { return b.conn.done }

func (b *chrome) Close() error { return b.close() }
