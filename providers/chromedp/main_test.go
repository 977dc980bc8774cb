package chromedp_test

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
)

func TestMain(m *testing.M) {
	testbrowser.SkipExamplesIfShort("^Example")
	m.Run()
}
