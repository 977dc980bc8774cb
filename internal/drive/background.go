package drive

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// background runs the work that events call for, since a listener may not block.
type background struct {
	alive   context.Context
	cancel  context.CancelFunc
	mu      sync.Mutex // keeps work from starting once wait may have been called
	running sync.WaitGroup
}

func newBackground(ctx context.Context) *background {
	b := &background{}
	b.alive, b.cancel = context.WithCancel(context.WithoutCancel(ctx))
	return b
}

// start runs work, unless stop has been called.
func (b *background) start(work func(context.Context)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.alive.Err() == nil {
		b.running.Go(func() { work(b.alive) })
	}
}

func (b *background) stop() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cancel()
}

func (b *background) wait() { b.running.Wait() }

// parallel calls f for every item, a few at a time.
func parallel[T any](items []T, f func(int, T)) {
	var group errgroup.Group
	group.SetLimit(16)
	for i, item := range items {
		group.Go(func() error {
			f(i, item)
			return nil
		})
	}
	_ = group.Wait()
}
