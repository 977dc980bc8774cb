package settle

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"
)

const (
	// readingLimit is how long [Reading] waits at most.
	readingLimit = 10 * time.Second

	readingGap = 250 * time.Millisecond
)

// ErrNotSettled is wrapped by the error of a [Reading] that reached its limit.
var ErrNotSettled = errors.New("did not settle")

// A Blocker is an error that a probe returns when its reading cannot be trusted
// yet: "fonts are loading".
type Blocker string

func (b Blocker) Error() string { return string(b) }

// Reading waits for fonts, then probes every 250 ms until two probes in a row
// are deeply equal, and returns the second. A probe that returns a [Blocker] is
// discarded, and so is the one before it. Any other error ends the wait.
//
// Reading returns within 10 s even if fonts or probe never does.
func Reading[T any](ctx context.Context, clock Clock, fonts func(context.Context) error, probe func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	expired := clock.After(readingLimit)

	var none T
	fail := func(err error, reason string) (T, error) {
		if errors.Is(err, ErrNotSettled) {
			err = fmt.Errorf("%w in %v: %s", ErrNotSettled, readingLimit, reason)
		}
		return none, err
	}
	if _, err := within(ctx, expired, func(ctx context.Context) (T, error) { return none, fonts(ctx) }); err != nil {
		return fail(err, "fonts are still loading")
	}

	var previous *T
	reason := "the page does not answer"
	for {
		began := clock.Now()
		value, err := within(ctx, expired, probe)
		var blocker Blocker
		switch {
		case errors.As(err, &blocker):
			previous, reason = nil, string(blocker)
		case err != nil:
			if clock.Now().Sub(began) > 2*readingGap {
				reason = "the page does not answer"
			}
			return fail(err, reason)
		case previous != nil && reflect.DeepEqual(*previous, value):
			return value, nil
		default:
			previous, reason = &value, "the values keep changing"
		}
		select {
		case <-clock.After(readingGap):
		case <-expired:
			return fail(ErrNotSettled, reason)
		case <-ctx.Done():
			return none, ctx.Err()
		}
	}
}

// within returns the result of f, or stops waiting for it.
func within[T any](ctx context.Context, expired <-chan time.Time, f func(context.Context) (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := f(ctx)
		done <- result{value, err}
	}()
	var none T
	select {
	case r := <-done:
		return r.value, r.err
	case <-expired:
		return none, ErrNotSettled
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
