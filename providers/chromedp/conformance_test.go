package chromedp_test

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/chromedp"
)

func TestConformance(t *testing.T) {
	run := func(t *testing.T, executable string) {
		providertest.Run(t, chromedp.Provider(), &providertest.Options{Executable: executable})
	}
	if testbrowser.WholeMatrix() {
		testbrowser.EachBuild(t, run)
		return
	}
	// Frames in other processes make this the harder build. Most other tests use the shell.
	run(t, testbrowser.FullExecutable(t))
}
