package settle_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/browser/browser/settle"
)

// blocked stands in a script for a probe that reports a blocker.
const blocked = -1

func loaded(context.Context) error { return nil }

// scripted returns its values in turn, and then new ones for ever.
func scripted(values ...int) func(context.Context) (int, error) {
	n := 0
	return func(context.Context) (int, error) {
		switch n++; {
		case n > len(values):
			return 1000 + n, nil
		case values[n-1] == blocked:
			return 0, settle.Blocker("a navigation is under way")
		}
		return values[n-1], nil
	}
}

func TestReading(t *testing.T) {
	for name, c := range map[string]struct {
		fonts      func(context.Context) error
		probe      func(context.Context) (int, error)
		want       int
		takes      time.Duration
		says       string
		fontsNever bool
		probeNever bool
	}{
		"a still page":                {probe: scripted(7, 7), want: 7, takes: 250 * ms},
		"on its way to visible":       {probe: scripted(0, 10, 30, 30), want: 30, takes: 750 * ms},
		"a blocker between equals":    {probe: scripted(7, blocked, 7, 7), want: 7, takes: 750 * ms},
		"slow fonts":                  {fonts: func(context.Context) error { time.Sleep(time.Second); return nil }, probe: scripted(7, 7), want: 7, takes: 1250 * ms},
		"a moving page":               {probe: scripted(), takes: 10 * time.Second, says: "keep changing"},
		"fonts that never load":       {fontsNever: true, takes: 10 * time.Second, says: "fonts"},
		"a probe that never returns":  {probeNever: true, takes: 10 * time.Second, says: "does not answer"},
		"a blocker that never passes": {probe: func(context.Context) (int, error) { return 0, settle.Blocker("leaving") }, takes: 10 * time.Second, says: "leaving"},
	} {
		synctest.Test(t, func(t *testing.T) {
			never := make(chan struct{}) // deaf to its context, too
			defer close(never)
			if c.fonts == nil {
				c.fonts = loaded
			}
			if c.fontsNever {
				c.fonts = func(context.Context) error { <-never; return nil }
			}
			if c.probeNever {
				c.probe = func(context.Context) (int, error) { <-never; return 0, nil }
			}
			began := time.Now()
			got, err := settle.Reading(t.Context(), settle.SystemClock{}, c.fonts, c.probe)
			explained := err == nil && c.says == "" || errors.Is(err, settle.ErrNotSettled) && c.says != "" && strings.Contains(err.Error(), c.says)
			if got != c.want || time.Since(began) != c.takes || !explained {
				t.Errorf("%s: got %d, %v after %v", name, got, err, time.Since(began))
			}
		})
	}
}

func TestReadingEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 600*ms)
		defer cancel()
		if _, err := settle.Reading(ctx, settle.SystemClock{}, loaded, scripted()); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestReadingIsTheFirstValueSeenTwiceInARow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for seed := range uint64(300) {
			r, values := rand.New(rand.NewPCG(seed, 0)), make([]int, 38)
			want, takes := 0, 10*time.Second
			for i := range values {
				if values[i] = r.IntN(20) - 1; i > 0 && takes == 10*time.Second && values[i] == values[i-1] && values[i] != blocked {
					want, takes = values[i], time.Duration(i)*250*ms
				}
			}
			began := time.Now()
			got, err := settle.Reading(t.Context(), settle.SystemClock{}, loaded, scripted(values...))
			if got != want || time.Since(began) != takes || (err != nil) != (takes == 10*time.Second) {
				t.Fatalf("seed %d: got %d, %v after %v from %v", seed, got, err, time.Since(began), values)
			}
		}
	})
}
