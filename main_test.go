package browser_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/pulse"
	"github.com/browser/browser/internal/testbrowser"
)

func TestMain(m *testing.M) {
	testbrowser.SkipExamplesIfShort("^Example")
	if !testbrowser.WholeMatrix() {
		pulse.Browser = pulse.Pace{Gap: time.Second, Patience: 4 * time.Second} // a hang is noticed in half the time
	}
	goleak.VerifyTestMain(m)
}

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

func wantError(t *testing.T, err, kind error, words ...string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.HasPrefix(err.Error(), kind.Error()+": ") {
		t.Fatalf("got the error %v, want %v", err, kind)
	}
	wantText(t, err.Error(), words...)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in\n%s", part, text)
		}
	}
}

func session(t *testing.T, b browser.Browser, owner string) *browser.Session {
	t.Helper()
	return must(b.Session(t.Context(), owner, nil))(t)
}
