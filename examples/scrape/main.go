// Scrape reads the pages of a bundled table into structs, and then the answer of the API behind a button.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/browser/browser"
	"github.com/browser/browser/providers/chromedp"
)

var config = browser.Config{AllowedDomains: []string{"127.0.0.1"}, AllowEvaluate: true}

func main() {
	ctx := context.Background()
	b, err := chromedp.New(ctx, config)
	if err != nil {
		log.Fatal(err)
	}
	defer b.Close()
	if err := run(ctx, b); err != nil {
		log.Panic(err)
	}
}

// A Lot is a row of the table.
type Lot struct {
	Name, URL string
	Price     float64
}

const readLots = `(table) => [...table.tBodies[0].rows].map(({cells}) =>
	({name: cells[0].textContent, url: cells[0].querySelector('a').href, price: +cells[1].textContent}))`

func run(ctx context.Context, b browser.Browser) error {
	site := httptest.NewServer(auction())
	defer site.Close()
	s, err := b.Session(ctx, "scraper", &browser.SessionOptions{NoViews: true, Block: []string{"image", "font", "media"}})
	if err != nil {
		return err
	}
	if _, err := s.Navigate(ctx, site.URL); err != nil {
		return err
	}
	for {
		var lots []Lot
		if err := s.EvaluateInto(ctx, &lots, `table "Lots"`, readLots); err != nil {
			return err
		}
		for _, lot := range lots {
			fmt.Printf("%s: %.2f\n", lot.Name, lot.Price)
		}
		next, _, err := s.Query(ctx, browser.Query{Role: "link", Name: "Next"})
		if err != nil {
			return err
		}
		if len(next) == 0 {
			return printBids(ctx, s)
		}
		if _, err := s.Click(ctx, next[0].Ref); err != nil {
			return err
		}
	}
}

// printBids takes its data from the page's own request, which has more than the page shows.
func printBids(ctx context.Context, s *browser.Session) error {
	if _, err := s.Click(ctx, `button "Count the bids"`); err != nil {
		return err
	}
	responses, err := s.Responses(ctx, "GET /api/bids")
	if err != nil {
		return err
	}
	var bids []struct{ Lot, Amount int }
	if err := json.Unmarshal(responses[0].Body, &bids); err != nil {
		return err
	}
	fmt.Printf("%d bids; the last is %+v\n", len(bids), bids[len(bids)-1])
	return nil
}
