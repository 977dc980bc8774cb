package chromedp

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/network"

	"github.com/browser/browser/internal/devtools"
)

const serviceWorker = "service_worker"

// A link is a context's connection to the network, which the protocol cuts one target at a time.
type link struct {
	mu       sync.Mutex
	sessions []*session
	offline  bool
	wasCut   bool
}

// join takes in a target, and returns the commands that set it up.
func (l *link) join(s *session) []devtools.Command {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sessions = append(slices.DeleteFunc(l.sessions, (*session).isDetached), s)
	return l.commands()
}

// commands leaves service workers alone until it must: one that is attached to is never stopped.
func (l *link) commands() []devtools.Command {
	if !l.wasCut {
		return []devtools.Command{autoAttach("iframe", "worker")}
	}
	const unthrottled = -1
	return []devtools.Command{
		{Method: "Network.emulateNetworkConditions", Params: map[string]any{"offline": l.offline, "latency": 0, "downloadThroughput": unthrottled, "uploadThroughput": unthrottled}},
		autoAttach("iframe", "worker", serviceWorker),
	}
}

// cover takes in a service worker, which may fetch for a page. It fails only if that has stopped.
func (l *link) cover(s *session) {
	enable := devtools.With(network.Enable, network.EnableParams{})
	_ = s.all(context.Background(), slices.Concat([]devtools.Command{enable}, l.join(s), []devtools.Command{resume})...)
}

func (c *browserContext) SetOffline(ctx context.Context, offline bool) error {
	l := &c.link
	l.mu.Lock()
	l.offline, l.wasCut = offline, true
	sessions, commands := slices.Clone(l.sessions), l.commands()
	l.mu.Unlock()
	for _, s := range sessions {
		if err := s.all(ctx, commands...); err != nil && !s.isDetached() {
			return err
		}
	}
	return nil
}

func (s *session) isDetached() bool {
	select {
	case <-s.detached:
		return true
	default:
		return false
	}
}
