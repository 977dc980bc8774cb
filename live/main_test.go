package live_test

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testwant"
	"github.com/browser/browser/live"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// must returns a call's value, and stops the test at its error.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func errOf[T any](_ T, err error) error { return err }

var wantError, wantText = testwant.Error, testwant.Text

func until(t testing.TB, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it has not come about")
		}
	}
}

func listen(t testing.TB) *live.Server {
	t.Helper()
	view := must(live.Listen(t.Context()))(t)
	t.Cleanup(func() { must(0, view.Close())(t) })
	return view
}

func sessionOf(t testing.TB, b browser.Browser, opts *browser.SessionOptions) *browser.Session {
	t.Helper()
	return must(b.Session(t.Context(), t.Name(), opts))(t)
}
