package browser_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/provider/fake"
)

const somewhere = "http://127.0.0.1/"

// A rig is a browser on the fake provider, under a fake clock. Navigations stall while stall is set.
type rig struct {
	browser.Browser
	provider *fake.Provider
	stall    atomic.Bool
	resume   chan struct{}
}

func onFake(t *testing.T, cfg browser.Config, test func(*testing.T, *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{resume: make(chan struct{})}
		r.provider = &fake.Provider{Before: func(ctx context.Context, method string) error {
			if method == "Navigate" && r.stall.Load() {
				select {
				case <-r.resume:
				case <-ctx.Done():
				}
			}
			return nil
		}}
		cfg.NavigationTimeout = time.Hour
		r.Browser = must(browser.Open(t.Context(), cfg, r.provider))(t)
		test(t, r)
		if err := r.Close(); err != nil {
			t.Error(err)
		}
		if browsers, _ := r.provider.Open(); browsers != 0 {
			t.Error("a browser outlived Close")
		}
	})
}

// busy starts a call that stalls, and returns where its error will come.
func (r *rig) busy(ctx context.Context, s *browser.Session) <-chan error {
	r.stall.Store(true)
	done := make(chan error, 1)
	go func() { done <- errOf(s.Navigate(ctx, somewhere)) }()
	synctest.Wait()
	r.stall.Store(false)
	return done
}

func (r *rig) visit(t *testing.T, owner string) string {
	t.Helper()
	time.Sleep(time.Millisecond)
	return must(session(t, r, owner).Navigate(t.Context(), somewhere))(t).String()
}

// oneFocus is a provider whose sessions would take the focus from each other.
type oneFocus struct{ *fake.Provider }

func (oneFocus) Abilities(provider.LaunchOptions) []provider.Ability { return nil }

func TestSessionsThatWouldShareTheFocusGetABrowserEach(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := oneFocus{&fake.Provider{}}
		b := must(browser.Open(t.Context(), browser.Config{}, p))(t)
		after := func(event string, want int) {
			t.Helper()
			synctest.Wait()
			if running, _ := p.Open(); running != want {
				t.Fatalf("after %s, %d browsers run, and not %d", event, running, want)
			}
		}
		for _, owners := range []string{"abc", "def"} {
			for _, owner := range owners {
				session(t, b, string(owner))
			}
			for _, owner := range owners {
				must(0, b.Release(t.Context(), string(owner)))(t)
			}
			after("three sessions", 3)
		}
		time.Sleep(time.Hour)
		after("a rest", 1)
		p.Crash()
		session(t, b, "g")
		after("a crash", 1)
		must(0, b.Close())(t)
		after("Close", 0)
	})
}

func TestACrowdOfStartsDoesNotMissItsLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var starting atomic.Int32
		p := oneFocus{&fake.Provider{Before: func(ctx context.Context, method string) error {
			if method == "Launch" { // they share the cores
				defer starting.Add(-1)
				time.Sleep(time.Duration(starting.Add(1)) * 10 * time.Second / time.Duration(runtime.GOMAXPROCS(0)))
			}
			return ctx.Err()
		}}}
		b := must(browser.Open(t.Context(), browser.Config{}, p))(t)
		defer b.Close()
		var crowd errgroup.Group
		for i := range 10 * runtime.GOMAXPROCS(0) {
			crowd.Go(func() error { return errOf(b.Session(t.Context(), strconv.Itoa(i), nil)) })
		}
		must(0, crowd.Wait())(t)
		wantError(t, errOf(browser.Open(t.Context(), browser.Config{LaunchTimeout: time.Millisecond}, p)), browser.ErrLaunchFailed, "1ms", "--launch-timeout")
	})
}

func TestTheLeastRecentlyUsedSessionMakesRoom(t *testing.T) {
	onFake(t, browser.Config{MaxSessions: 2}, func(t *testing.T, r *rig) {
		for _, owner := range []string{"a", "b", "a", "c", "a"} {
			if view := r.visit(t, owner); strings.Contains(view, "lost") {
				t.Fatalf("%s lost its state:\n%s", owner, view)
			}
		}
		wantText(t, r.visit(t, "b"), "state was lost", "MaxSessions is 2")
		if _, contexts := r.provider.Open(); contexts != 2 || strings.Contains(r.visit(t, "b"), "lost") {
			t.Errorf("%d contexts are open, or the loss was told twice", contexts)
		}
	})
}

func TestANewcomerSparesASessionThatWasJustBusy(t *testing.T) {
	onFake(t, browser.Config{MaxSessions: 1}, func(t *testing.T, r *rig) {
		waited := func(ctx context.Context, owner string) time.Duration {
			began := time.Now()
			must(r.Session(ctx, owner, nil))(t)
			return time.Since(began).Round(time.Second)
		}
		r.visit(t, "a")
		afterBusy := waited(t.Context(), "b")
		time.Sleep(time.Minute)
		afterIdle := waited(t.Context(), "c")
		brief, cancel := context.WithTimeout(t.Context(), 4*time.Second)
		defer cancel()
		inAHurry := waited(brief, "d")
		time.AfterFunc(time.Second, func() { _ = r.Release(t.Context(), "d") })
		if untilFreed := waited(t.Context(), "e"); afterBusy != 10*time.Second || afterIdle != 0 || inAHurry != 2*time.Second || untilFreed != time.Second {
			t.Errorf("waited %v, %v, %v and %v", afterBusy, afterIdle, inAHurry, untilFreed)
		}
	})
}

func TestNoSessionIsClosedInMidCall(t *testing.T) {
	onFake(t, browser.Config{MaxSessions: 1, IdleTimeout: time.Minute}, func(t *testing.T, r *rig) {
		first := r.busy(t.Context(), session(t, r, "a"))
		brief, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
		defer cancel()
		wantError(t, errOf(r.Session(brief, "b", nil)), browser.ErrCanceled)

		second := make(chan error)
		go func() { second <- errOf(r.Session(t.Context(), "b", nil)) }()
		synctest.Wait()
		close(r.resume)
		if err := errors.Join(<-first, <-second); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAnIdleSessionClosesAndItsOwnerIsTold(t *testing.T) {
	var log bytes.Buffer
	onFake(t, browser.Config{IdleTimeout: time.Minute, Logger: slog.New(slog.NewTextHandler(&log, nil))}, func(t *testing.T, r *rig) {
		s := session(t, r, "a")
		r.visit(t, "a")
		time.Sleep(61 * time.Second)
		if _, contexts := r.provider.Open(); contexts != 0 {
			t.Fatal("the context is still open")
		}
		wantError(t, errOf(s.Click(t.Context(), "e1")), browser.ErrRefNotFound, "idle for 1m0s")
	})
	wantText(t, log.String(), `msg="session closed" owner=a reason="it was idle`)
}

func TestACallEndsWithWhatItRunsOn(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*rig, context.CancelFunc)
		kind error
	}{
		"context": {func(_ *rig, cancel context.CancelFunc) { cancel() }, browser.ErrCanceled},
		"crash":   {func(r *rig, _ context.CancelFunc) { r.provider.Crash() }, browser.ErrBrowserCrashed},
		"release": {func(r *rig, _ context.CancelFunc) { _ = r.Release(context.Background(), "a") }, browser.ErrSessionClosed},
		"close":   {func(r *rig, _ context.CancelFunc) { _ = r.Close() }, browser.ErrSessionClosed},
	} {
		t.Run(name, func(t *testing.T) {
			onFake(t, browser.Config{}, func(t *testing.T, r *rig) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				began, done := time.Now(), r.busy(ctx, session(t, r, "a"))
				c.end(r, cancel)
				err := <-done
				wantError(t, err, c.kind)
				if time.Since(began) > time.Second || name == "context" && !errors.Is(err, context.Canceled) {
					t.Errorf("%v after %v", err, time.Since(began))
				}
				switch name {
				case "close":
					wantError(t, errOf(r.Session(t.Context(), "a", nil)), browser.ErrSessionClosed)
				case "crash":
					wantText(t, r.visit(t, "a"), "state was lost", "crashed")
				default:
					r.visit(t, "a")
				}
			})
		})
	}
}

func TestInputIsNeverRepeated(t *testing.T) {
	onFake(t, browser.Config{}, func(t *testing.T, r *rig) {
		for _, failure := range []error{errors.New("no answer"), provider.ErrDocumentGone} {
			presses := 0
			r.provider.Before = func(_ context.Context, method string) error {
				if method != "Press" {
					return nil
				}
				presses++
				return failure
			}
			// A page that the key has sent on is the key's effect, and no error.
			_, err := session(t, r, "a").Press(t.Context(), "", "Enter")
			if presses != 1 || (err == nil) != errors.Is(failure, provider.ErrDocumentGone) {
				t.Errorf("%v: %d presses and the error %v", failure, presses, err)
			}
		}
	})
}

func TestEachSessionCanHaveItsOwnConnection(t *testing.T) {
	onFake(t, browser.Config{Remote: &browser.Remote{URL: "ws://127.0.0.1:1", PerSession: true}}, func(t *testing.T, r *rig) {
		for _, owner := range []string{"a", "b", "c"} {
			r.visit(t, owner)
		}
		err := r.Release(t.Context(), "b")
		if connections, _ := r.provider.Open(); connections != 2 || err != nil {
			t.Errorf("%d connections and the error %v, want 2 and none", connections, err)
		}
	})
}
