package playwright

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// listen subscribes to the context's events. The handlers run on Playwright's
// only reader, and so never wait for the driver.
func (c *browserContext) listen() {
	c.context.OnPage(c.pageOpened)
	c.context.OnDialog(func(d pw.Dialog) {
		if c.borrowed && c.tabOf(d.Page()) == nil {
			return
		}
		c.emit(d.Page(), provider.Dialog{
			Type: d.Type(), Message: d.Message(), Default: d.DefaultValue(),
			Answer: func(ctx context.Context, accept bool, text string) error {
				if accept {
					return do(ctx, func() error { return d.Accept(text) })
				}
				return do(ctx, d.Dismiss)
			},
		})
	})
	c.context.OnDownload(func(d pw.Download) {
		c.emit(d.Page(), provider.Download{
			Name: d.SuggestedFilename(), Received: c.browser.downloads.Gauge(d.URL()),
			Save: func(ctx context.Context, w io.Writer) error { return c.save(ctx, d, w) },
		})
	})

	c.context.OnRequest(func(r pw.Request) {
		c.emitFor(r, provider.RequestStarted{
			ID: requestID(r), Method: r.Method(), URL: r.URL(), Type: r.ResourceType(),
			Main: r.IsNavigationRequest() && (r.Frame() == nil || r.Frame().ParentFrame() == nil),
		})
		c.emitFor(r, requestContent(r))
	})
	c.context.OnResponse(func(r pw.Response) {
		c.emitFor(r.Request(), provider.RequestAnswered{ID: requestID(r.Request()), Status: r.Status()})
		c.emitFor(r.Request(), responseContent(r))
	})
	c.context.OnRequestFinished(func(r pw.Request) { c.emitFor(r, provider.RequestEnded{ID: requestID(r)}) })
	c.context.OnRequestFailed(func(r pw.Request) {
		c.emitFor(r, provider.RequestEnded{ID: requestID(r), Failure: cmp.Or(devtools.NetworkError(fmt.Sprint(r.Failure())), "ERR_FAILED")})
	})
}

func requestID(r pw.Request) string { return fmt.Sprintf("%p", r) }

func (c *browserContext) emitFor(r pw.Request, detail provider.Detail) {
	var page pw.Page
	if frame := r.Frame(); frame != nil {
		page = frame.Page()
	}
	c.emit(page, detail)
}

func (c *browserContext) emit(page pw.Page, detail provider.Detail) {
	if _, hidden := c.hidden.Load(page); hidden {
		return
	}
	event := provider.Event{Detail: detail}
	if t := c.tabOf(page); t != nil {
		event.Page = t.id
	}
	c.opts.OnEvent(event)
}

// save goes through SaveAs, which works with a Playwright server too.
func (c *browserContext) save(ctx context.Context, d pw.Download, w io.Writer) error {
	defer func() {
		go func() {
			_ = d.Cancel()
			_ = d.Delete()
		}()
	}()
	if hired := c.browser.hired; hired.Folder != "" {
		path, err := await(ctx, d.Path) // where Playwright takes it to be, under the same name
		if err != nil {
			return err
		}
		return hired.Download(ctx, filepath.Base(path), w)
	}
	dir, err := os.MkdirTemp(c.browser.scratch, "download-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "file")
	if err := do(ctx, func() error { return d.SaveAs(path) }); err != nil && c.browser.remote && strings.Contains(err.Error(), "ENOENT") {
		return devtools.ErrFileElsewhere
	} else if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
