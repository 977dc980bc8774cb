package devtools

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

const (
	// frameGap keeps a page that never rests from taking a core for its pictures.
	frameGap = 50 * time.Millisecond
	// restGap is how long without a frame shows that a page has come to rest.
	restGap = 250 * time.Millisecond
	// frameSide, in pixels, is more than a viewer's window has.
	frameSide = 2000
	// framesInFlight is more than any version sends before it is told that one has arrived.
	framesInFlight = 8
	stopPatience   = 2 * time.Second
)

// Screencast implements provider.Screencaster.
func (p *Page) Screencast(ctx context.Context, show func(jpeg []byte)) error {
	frames := make(chan *page.EventScreencastFrame, framesInFlight)
	p.frameSink.Store(&frames)
	stop := With(page.StopScreencast, cdp.Empty{})
	start := With(page.StartScreencast, page.StartScreencastParams{
		Format: page.StartScreencastFormatJpeg, Quality: ptr[int64](80), MaxWidth: frameSide, MaxHeight: frameSide, MaxFramesInFlight: 1, SendLastFrame: True(),
	})
	defer func() {
		brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopPatience)
		defer cancel()
		_ = p.send(brief, stop) // or else the page has gone
	}()

	var rested <-chan time.Time
	err := p.send(ctx, start)
	for err == nil {
		select {
		case frame := <-frames:
			show(frame.Data)
			time.Sleep(frameGap)
			// A browser that does not know the last two parameters sends ahead, and may drop the last frame of all.
			if len(frames) > 0 {
				rested = time.After(restGap)
			}
			err = p.send(ctx, With(page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: frame.SessionID}))
		case <-rested:
			err = p.send(ctx, stop, start)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func (p *Page) frameArrived(frame *page.EventScreencastFrame) {
	if frames := p.frameSink.Load(); frames != nil && len(*frames) < framesInFlight {
		*frames <- frame // events come one at a time, so there is room
	}
}
