// Form fills in and submits a bundled page through refs.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/browser/browser"
	"github.com/browser/browser/examples/internal/shop"
	"github.com/browser/browser/providers/chromedp"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	site := httptest.NewServer(shop.Handler())
	defer site.Close()

	b, err := chromedp.New(ctx, browser.Config{AllowedDomains: []string{"127.0.0.1"}})
	if err != nil {
		return err
	}
	defer b.Close()
	s, err := b.Session(ctx, "demo", nil)
	if err != nil {
		return err
	}

	page, err := s.Navigate(ctx, site.URL)
	if err != nil {
		return err
	}
	fmt.Printf("%s\n\n", page)

	// A ref holds for as long as its element does, so one snapshot serves all four steps.
	page, err = s.Batch(ctx,
		browser.Step{Action: "fill", Ref: page.Ref("textbox", "Name"), Text: "Table 4"},
		browser.Step{Action: "fill", Ref: page.Ref("combobox", "Tea"), Text: "Sencha"},
		browser.Step{Action: "click", Ref: page.Ref("checkbox", "Gift wrap")},
		browser.Step{Action: "click", Ref: page.Ref("button", "Place order")},
	)
	if err != nil {
		return err
	}
	fmt.Println(page)
	return nil
}
