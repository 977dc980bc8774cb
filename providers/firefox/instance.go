package firefox

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/internal/webdriver"
	"github.com/browser/browser/provider"
)

// leavePatience is how long a Firefox gets to end our session, or to write a lasting profile out.
const leavePatience = 10 * time.Second

// An instance is one Firefox and the connection to it.
type instance struct {
	*conn
	process   *process           // nil if it is remote
	hired     *webdriver.Session // nil unless it is a WebDriver server's
	dismissed atomic.Bool        // its end is not its family's

	focus *semaphore.Weighted // see moveFocus
	front atomic.Pointer[tab] // has the focus, as far as we know

	// The protocol can intercept for one tab or for all, and a popup's first request would come too soon for the first.
	interceptMu  sync.Mutex
	interceptors int
	interceptID  string

	// mu guards what follows, and every field of a context, a tab or a frame that changes.
	mu         sync.Mutex
	home       home
	contexts   map[string]*userContext
	frames     map[string]*frame
	downloads  map[string][]*download // under way, by downloadKey
	downloaded map[string]bool        // the names in the folder of a WebDriver server
}

func startInstance(ctx context.Context, opts provider.LaunchOptions, s setup) (_ *instance, err error) {
	in := &instance{focus: semaphore.NewWeighted(1), contexts: map[string]*userContext{}, frames: map[string]*frame{}, downloads: map[string][]*download{}, downloaded: map[string]bool{}}
	defer func() {
		if err != nil {
			err = errors.Join(err, in.close())
		}
	}()
	if err := in.connect(ctx, opts, s); err != nil {
		return nil, err
	}
	return in, errors.Join(
		in.findHome(ctx),
		in.do(ctx, "session.subscribe", params{"events": subscriptions}),
		// Else a challenge would open a prompt that nobody can answer.
		in.do(ctx, "network.addIntercept", params{"phases": []string{"authRequired"}}),
	)
}

// intercept has every request paused until the returned function is called.
func (in *instance) intercept(ctx context.Context) (stop func(), err error) {
	in.interceptMu.Lock()
	defer in.interceptMu.Unlock()
	if in.interceptors == 0 {
		var added struct{ Intercept string }
		if err := in.call(ctx, "network.addIntercept", params{"phases": []string{"beforeRequestSent"}}, &added); err != nil {
			return nil, err
		}
		in.interceptID = added.Intercept
	}
	in.interceptors++
	return sync.OnceFunc(func() {
		in.interceptMu.Lock()
		defer in.interceptMu.Unlock()
		if in.interceptors--; in.interceptors == 0 {
			in.tell("network.removeIntercept", params{"intercept": in.interceptID})
		}
	}), nil
}

// isGuest reports whether the Firefox ran before we came, and will after.
func (in *instance) isGuest() bool { return in.process == nil && in.hired == nil }

func (in *instance) close() error {
	if in.conn != nil {
		ctx, cancel := context.WithTimeout(context.Background(), leavePatience)
		defer cancel()
		switch {
		case in.isGuest(): // it takes one session at a time, and keeps that when the connection drops
			_ = in.do(ctx, "session.end", params{})
		case in.isLasting():
			_ = in.do(ctx, "browser.close", params{})
			in.process.awaitExit(ctx)
		}
		in.conn.close()
	}
	if in.process != nil {
		return in.process.stop()
	}
	return in.hired.Close()
}

func (in *instance) isLasting() bool { return in.process != nil && in.process.lasting != "" }
