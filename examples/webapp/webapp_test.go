// Package webapp_test tests a web app with browsertest:
//
//	go test ./examples/webapp
//	BROWSERTEST_PROVIDER=playwright go test ./examples/webapp
package webapp_test

import (
	"flag"
	"net/http"
	"testing"

	"github.com/browser/browser/browsertest"
	"github.com/browser/browser/examples/internal/shop"
)

func TestMain(m *testing.M) {
	if flag.Parse(); !testing.Short() { // every test here needs a browser
		browsertest.Main(m)
	}
}

func TestOrder(t *testing.T) {
	t.Parallel()
	page := browsertest.Serve(t, shop.Handler(), nil)
	page.ExpectSnapshot("order")

	page.Label("Name").Fill("Table 4")
	page.Label("Tea").Fill("Darjeeling")
	page.Label("Gift wrap").Click()
	page.Label("Gift wrap").ExpectState("checked", true)
	page.Role("button", "Place order").Click()

	page.ExpectURL("/order")
	page.Role("status", "").ExpectText("Darjeeling for Table 4, gift-wrapped")
	page.ExpectNoConsoleErrors()
}

func TestSearchOutage(t *testing.T) {
	t.Parallel()
	page := browsertest.Serve(t, shop.Handler(), nil)
	page.Stub("GET /api/teas", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}))

	page.Label("Search").Fill("sen")
	page.Text("Search is down").ExpectVisible()
}
