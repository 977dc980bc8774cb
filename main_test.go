package browser_test

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/pulse"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testwant"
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

var wantError, wantText = testwant.Error, testwant.Text

func session(t *testing.T, b browser.Browser, owner string) *browser.Session {
	t.Helper()
	return must(b.Session(t.Context(), owner, nil))(t)
}
