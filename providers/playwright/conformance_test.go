package playwright_test

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/playwright"
)

func TestConformance(t *testing.T) {
	if !testbrowser.WholeMatrix() {
		// Frames in other processes make this the harder build. The other packages' tests use the shell.
		providertest.Run(t, playwright.Provider(), &providertest.Options{Executable: testbrowser.FullExecutable(t), PrimitivesOnly: true})
		return
	}
	testbrowser.EachBuild(t, func(t *testing.T, executable string) {
		providertest.Run(t, playwright.Provider(), &providertest.Options{Executable: executable})
	})
}
