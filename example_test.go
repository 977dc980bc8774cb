package browser_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/browser/browser"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/providers/playwright"
)

func Example() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<h1>Kettle</h1><button onclick="setTimeout(() => this.after('Ready'), 200)">Boil</button>`)
	}))
	defer site.Close()

	ctx := context.Background()
	b, err := chromedp.New(ctx, browser.Config{AllowedDomains: []string{"127.0.0.1"}})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	s, err := b.Session(ctx, "agent-7", nil)
	if err != nil {
		log.Panic(err)
	}
	page, err := s.Navigate(ctx, site.URL)
	if err != nil {
		log.Panic(err)
	}
	if page, err = s.Click(ctx, page.Ref("button", "Boil")); err != nil {
		log.Panic(err)
	}
	for _, line := range page.Lines {
		fmt.Println(line)
	}
	// Output:
	// - heading "Kettle" [level=1]
	// - button "Boil" [ref=e1]
	// - text "Ready"
}

func ExampleOpen() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{Provider: "chromedp", AllowedDomains: []string{"example.com"}}, chromedp.Provider(), playwright.Provider())
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	s, err := b.Session(ctx, "agent-7", nil)
	if err != nil {
		log.Panic(err)
	}
	_, err = s.Navigate(ctx, "https://example.org/")
	fmt.Println(errors.Is(err, browser.ErrURLNotAllowed))
	fmt.Println(err)
	// Output:
	// true
	// URL_NOT_ALLOWED: example.org is not in AllowedDomains; stay on example.com
}
