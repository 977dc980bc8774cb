package playwright_test

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/playwright"
)

func TestConformance(t *testing.T) {
	if !testbrowser.WholeMatrix() {
		providertest.Run(t, playwright.Provider(), &providertest.Options{Executable: testbrowser.Executable(t), PrimitivesOnly: true})
		return
	}
	testbrowser.EachBuild(t, func(t *testing.T, executable string) {
		providertest.Run(t, playwright.Provider(), &providertest.Options{Executable: executable})
	})
}
