package firefox_test

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/firefox"
)

func TestConformance(t *testing.T) {
	providertest.Run(t, firefox.Provider(), &providertest.Options{Executable: testbrowser.Firefox(t), PrimitivesOnly: !testbrowser.WholeMatrix()})
}
