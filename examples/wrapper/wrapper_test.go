package wrapper_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/examples/wrapper"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/providertest"
	"github.com/browser/browser/providers/chromedp"
)

func TestItKeepsWhatItWraps(t *testing.T) {
	testbrowser.Need(t)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<script>document.write(typeof gc)</script>`))
	}))
	defer server.Close()
	for _, profile := range []string{"", t.TempDir()} {
		counter := &wrapper.Counter{Provider: chromedp.Provider()}
		b := testbrowser.Open(t, counter, browser.Config{Profile: profile, Args: []string{"--js-flags=--expose-gc"}})
		s, err := b.Session(t.Context(), "a", &browser.SessionOptions{IgnoreHTTPSErrors: true})
		if err != nil {
			t.Fatal(err)
		}
		page, err := s.Navigate(t.Context(), server.URL)
		if err != nil || !strings.Contains(page.String(), `"function"`) || counter.Requests.Load() == 0 {
			t.Errorf("with the profile %q: %d requests, the error %v and\n%v", profile, counter.Requests.Load(), err, page)
		}
	}
}

func TestConformance(t *testing.T) {
	if testbrowser.Need(t); !testbrowser.WholeMatrix() {
		t.Skip("make test-all runs it")
	}
	counter := &wrapper.Counter{Provider: chromedp.Provider()}
	providertest.Run(t, counter, nil)
	if counter.Requests.Load() == 0 {
		t.Error("no request was counted")
	}
}
