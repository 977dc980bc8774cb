package firefox

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/provider"
)

// oldestVersion is the one that the provider has been run with. Older ones lack commands that it uses.
const oldestVersion = 153

// An instance is one Firefox and the connection to it.
type instance struct {
	*conn
	process *process // nil if it is remote

	focus *semaphore.Weighted // see moveFocus
	front atomic.Pointer[tab] // has the focus, as far as we know

	// The protocol can intercept for one tab or for all, and a popup's first request would come too soon for the first.
	interceptMu  sync.Mutex
	interceptors int
	interceptID  string

	// mu guards what follows, and every field of a context, a tab or a frame that changes.
	mu        sync.Mutex
	home      home
	contexts  map[string]*userContext
	frames    map[string]*frame
	downloads map[string][]*download // under way, by downloadKey
}

func startInstance(ctx context.Context, opts provider.LaunchOptions, l look) (_ *instance, err error) {
	in := &instance{focus: semaphore.NewWeighted(1), contexts: map[string]*userContext{}, frames: map[string]*frame{}, downloads: map[string][]*download{}}
	defer func() {
		if err != nil {
			_ = in.close()
		}
	}()
	var remote provider.Remote
	if opts.Remote != nil {
		remote = *opts.Remote
		// Firefox announces its address without the path.
		if u, err := url.Parse(remote.URL); err == nil && strings.Trim(u.Path, "/") == "" {
			u.Path = "/session"
			remote.URL = u.String()
		}
	} else if in.process, err = startProcess(ctx, opts, l); err != nil {
		return nil, err
	} else {
		remote.URL = in.process.url
	}
	if in.conn, err = dial(ctx, remote.URL, remote.Headers, in.handle); err != nil {
		return nil, err
	}
	var session struct {
		Capabilities struct{ BrowserVersion string }
	}
	prompts := params{"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"}
	if err := in.call(ctx, "session.new", params{"capabilities": params{"alwaysMatch": params{"unhandledPromptBehavior": prompts}}}, &session); err != nil {
		return nil, err
	}
	version := session.Capabilities.BrowserVersion
	if major, _ := strconv.Atoi(strings.Split(version, ".")[0]); major < oldestVersion {
		return nil, fmt.Errorf("this is Firefox %s, and the oldest that works is %d", version, oldestVersion)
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

func (in *instance) close() error {
	if in.conn != nil {
		// Firefox takes one session at a time, and keeps it when the connection drops.
		if in.process == nil {
			ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
			defer cancel()
			_ = in.do(ctx, "session.end", params{})
		}
		in.conn.close()
	}
	if in.process == nil {
		return nil
	}
	return in.process.stop()
}
