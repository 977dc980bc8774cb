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
	workers  []*session // service workers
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
	return []devtools.Command{l.conditions(), autoAttach("iframe", "worker", serviceWorker)}
}

func (l *link) conditions() devtools.Command {
	const unthrottled = -1
	return devtools.Command{
		Method: "Network.emulateNetworkConditions",
		Params: map[string]any{"offline": l.offline, "latency": 0, "downloadThroughput": unthrottled, "uploadThroughput": unthrottled},
	}
}

// joinWorker takes in a service worker, which may fetch for a page. It does not block.
func (l *link) joinWorker(s *session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.workers = append(slices.DeleteFunc(l.workers, (*session).isDetached), s)
	go s.all(context.Background(), append(l.workerCommands(), resume)...) //nolint:errcheck // it fails only if the worker has stopped
}

func (l *link) workerCommands() []devtools.Command {
	return []devtools.Command{devtools.With(network.Enable, network.EnableParams{}), l.conditions()}
}

func (c *browserContext) SetOffline(ctx context.Context, offline bool) error {
	l := &c.link
	l.mu.Lock()
	l.offline, l.wasCut = offline, true
	sessions, commands := slices.Clone(l.sessions), l.commands()
	l.mu.Unlock()
	if err := tellAll(ctx, sessions, commands); err != nil {
		return err
	}
	// Those commands have attached the service workers that were running.
	l.mu.Lock()
	sessions, commands = slices.Clone(l.workers), l.workerCommands()
	l.mu.Unlock()
	return tellAll(ctx, sessions, commands)
}

func tellAll(ctx context.Context, sessions []*session, commands []devtools.Command) error {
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
