package wrapper_test

import (
	"testing"

	"github.com/browser/browser/examples/wrapper"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/chromedp"
)

func TestConformance(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	counter := &wrapper.Counter{Provider: chromedp.Provider()}
	providertest.Run(t, counter, nil)
	if counter.Requests.Load() == 0 {
		t.Error("no request was counted")
	}
}
