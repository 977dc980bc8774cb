package playwright_test

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/playwright"
)

func TestConformance(t *testing.T) {
	testbrowser.EachBuild(t, func(t *testing.T, executable string) {
		providertest.Run(t, playwright.Provider(), &providertest.Options{Executable: executable, PrimitivesOnly: !testbrowser.WholeMatrix()})
	})
}
