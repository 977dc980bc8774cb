package playwright

import (
	"context"
	"strconv"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/target"
	pw "github.com/mxschmitt/playwright-go"
	"golang.org/x/sync/errgroup"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// A tab implements provider.Page.
type tab struct {
	*devtools.Page
	context *browserContext
	page    pw.Page
	id      provider.PageID

	attaching sync.Mutex // held while a frame's session is opened
	attached  sync.Map   // the frames that have a session
}

func (c *browserContext) pageOpened(page pw.Page) {
	if c.leavesAlone(page) || c.hides(page) {
		return
	}
	t := &tab{context: c, page: page}
	emit := func(detail provider.Detail) { c.opts.OnEvent(provider.Event{Page: t.id, Detail: detail}) }
	t.Page = devtools.NewPage(c.opts.Script, c.staging, emit)
	c.mu.Lock()
	c.lastPage++
	t.id = provider.PageID(strconv.Itoa(c.lastPage))
	c.tabs[page] = t
	c.mu.Unlock()

	page.OnCrash(func(pw.Page) { emit(provider.PageCrashed{}) })
	page.OnClose(func(pw.Page) {
		c.mu.Lock()
		delete(c.tabs, page)
		c.mu.Unlock()
		emit(provider.PageClosed{})
	})
	page.OnFrameNavigated(func(frame pw.Frame) {
		if frame.ParentFrame() != nil {
			go t.attachFrame(frame)
		}
	})
	emit(provider.PageOpened{Page: t})
	go func() { t.Ready(t.attachTab()) }()
	for _, frame := range page.Frames()[1:] {
		go t.attachFrame(frame)
	}
}

func (t *tab) attachTab() error {
	ctx := context.Background()
	opened, err := t.context.context.NewCDPSession(t.page)
	if err != nil {
		return translate(err)
	}
	s := session{opened}
	about, err := devtools.Call(ctx, s, target.GetTargetInfo, target.GetTargetInfoParams{})
	if err != nil {
		return err
	}
	t.Bind(s, string(about.TargetInfo.TargetID))
	switch {
	case t.context.borrowed:
		err = t.context.setUpBorrowed(ctx, s)
	case !t.context.own:
		err = t.context.identify(ctx, about.TargetInfo.BrowserContextID)
	}
	if err != nil {
		return err
	}
	return t.follow(ctx, s)
}

// attachFrame opens a session for a frame that has a process of its own. For
// any other, Playwright refuses, and the parent's session serves.
func (t *tab) attachFrame(frame pw.Frame) {
	ctx := context.Background()
	t.attaching.Lock()
	_, has := t.attached.Load(frame)
	var opened pw.CDPSession
	if _, err := t.Tab(ctx); err == nil && !has {
		if opened, err = t.context.context.NewCDPSession(frame); err == nil {
			t.attached.Store(frame, true)
		}
	}
	t.attaching.Unlock()
	if opened == nil {
		return
	}
	s := session{opened}
	ended := sync.OnceFunc(func() {
		t.attached.Delete(frame)
		t.Detach(s)
	})
	s.OnClose(func(pw.CDPSession) { ended() })
	s.On("Inspector.targetCrashed", func() { t.Detach(s) })
	if t.follow(ctx, s) != nil {
		ended()
	}
}

func (t *tab) follow(ctx context.Context, s session) error {
	s.listen(func(m devtools.Message) { t.Handle(s, m) })
	var group errgroup.Group
	for _, command := range t.Setup() {
		group.Go(func() error { return s.Call(ctx, command.Method, command.Params, nil) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return t.Adopt(ctx, s)
}

func (t *tab) ID() provider.PageID { return t.id }

func (t *tab) Navigate(ctx context.Context, url string) error {
	if _, err := t.Tab(ctx); err != nil {
		return err
	}
	err := do(ctx, func() error {
		_, err := t.page.Goto(url, pw.PageGotoOptions{WaitUntil: pw.WaitUntilStateCommit, Timeout: timeout(ctx)})
		return err
	})
	switch {
	case err == nil:
		return nil
	case strings.Contains(err.Error(), "Download is starting"), strings.Contains(err.Error(), "interrupted by another navigation"):
		return provider.NetworkError("ERR_ABORTED")
	case devtools.NetworkError(err.Error()) != "":
		return devtools.NetworkError(err.Error())
	}
	return err
}

func (t *tab) Screenshot(ctx context.Context, clip *provider.Rect) ([]byte, error) {
	// Hiding the caret would write to the DOM.
	options := pw.PageScreenshotOptions{Caret: pw.ScreenshotCaretInitial, Timeout: timeout(ctx)}
	if clip != nil {
		options.FullPage, options.Clip = pw.Bool(true), (*pw.Rect)(clip)
	}
	return await(ctx, func() ([]byte, error) { return t.page.Screenshot(options) })
}

func (t *tab) Resize(ctx context.Context, width, height int) error {
	if t.context.borrowed {
		s, err := t.Tab(ctx)
		if err != nil {
			return err
		}
		return emulateSize(ctx, s, width, height)
	}
	return do(ctx, func() error { return t.page.SetViewportSize(width, height) })
}

func (t *tab) Activate(ctx context.Context) error { return do(ctx, t.page.BringToFront) }

func (t *tab) Close(ctx context.Context) error {
	return do(ctx, func() error { return t.page.Close() })
}
