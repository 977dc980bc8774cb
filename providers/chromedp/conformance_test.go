package chromedp_test

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/chromedp"
)

func TestConformance(t *testing.T) {
	primitivesOnly := false // the first build that is there runs every rule
	testbrowser.EachBuild(t, func(t *testing.T, executable string) {
		providertest.Run(t, chromedp.Provider(), &providertest.Options{Executable: executable, PrimitivesOnly: primitivesOnly})
		primitivesOnly = !testbrowser.WholeMatrix()
	})
}
