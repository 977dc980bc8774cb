// Providers runs one function on both providers, and gets the same text from each.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/browser/browser"
	"github.com/browser/browser/examples/internal/shop"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/providers/playwright"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	site := httptest.NewServer(shop.Handler())
	defer site.Close()

	texts := map[string]string{}
	for _, name := range []string{"chromedp", "playwright"} {
		page, err := search(ctx, browser.Config{Provider: name}, site.URL)
		if err != nil {
			return err
		}
		texts[name] = page.String()
	}
	fmt.Println(texts["chromedp"])
	fmt.Println("The same on both:", texts["chromedp"] == texts["playwright"])
	return nil
}

func search(ctx context.Context, cfg browser.Config, url string) (*browser.Snapshot, error) {
	b, err := browser.Open(ctx, cfg, chromedp.Provider(), playwright.Provider())
	if err != nil {
		return nil, err
	}
	defer b.Close()
	s, err := b.Session(ctx, "search", nil)
	if err != nil {
		return nil, err
	}
	page, err := s.Navigate(ctx, url)
	if err != nil {
		return nil, err
	}
	// The page debounces and then fetches. Fill returns when both are done.
	return s.Fill(ctx, page.Ref("searchbox", "Search"), "jas")
}
