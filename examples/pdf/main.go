// Pdf prints an invoice from a template, to invoice.pdf.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"log"
	"os"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/providers/chromedp"
)

//go:embed invoice.html
var source string

var layout = template.Must(template.New("invoice").Parse(source))

// The HTML can load nothing from any other host.
var config = browser.Config{AllowedDomains: []string{"127.0.0.1"}}

// An Invoice is what the template shows.
type Invoice struct {
	Number, Customer string
	Items            []Item
	Total            float64
}

// An Item is one of its lines.
type Item struct {
	Name  string
	Price float64
}

func main() {
	ctx := context.Background()
	b, err := chromedp.New(ctx, config)
	if err != nil {
		log.Fatal(err)
	}
	defer b.Close()
	pdf, err := render(ctx, b, sample())
	if err == nil {
		err = os.WriteFile("invoice.pdf", pdf, 0o600)
	}
	if err != nil {
		log.Panic(err)
	}
}

func sample() Invoice {
	invoice := Invoice{Number: "2031-0409", Customer: "Tea & Co. <Wholesale>"}
	for i := range 50 {
		item := Item{fmt.Sprint("Chest ", i+1), 40 + float64(i)/2}
		invoice.Items, invoice.Total = append(invoice.Items, item), invoice.Total+item.Price
	}
	return invoice
}

// render may be called from many goroutines, since each invoice has a session of its own.
func render(ctx context.Context, b browser.Browser, invoice Invoice) ([]byte, error) {
	var html strings.Builder
	if err := layout.Execute(&html, invoice); err != nil {
		return nil, err
	}
	s, err := b.Session(ctx, invoice.Number, &browser.SessionOptions{NoViews: true})
	if err != nil {
		return nil, err
	}
	defer b.Release(ctx, invoice.Number) //nolint:errcheck // else it goes with the browser
	page, err := s.Show(ctx, html.String())
	if err != nil {
		return nil, err
	}
	// A logo that was blocked, or a script that threw, is a note.
	if len(page.Notes) > 0 {
		return nil, errors.New(strings.Join(page.Notes, "; "))
	}
	opts := browser.PrintOptions{Paper: "A4", Margin: "20mm", Footer: `Page <span class=pageNumber></span> of <span class=totalPages></span>`}
	pdf, err := s.Print(ctx, &opts)
	if errors.Is(err, browser.ErrUnsupported) { // Firefox prints no footer
		opts.Footer = ""
		return s.Print(ctx, &opts)
	}
	return pdf, err
}
