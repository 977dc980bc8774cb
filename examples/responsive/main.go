// Responsive checks a page at three widths, and writes a report of what it saw.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/browser/browser"
	"github.com/browser/browser/examples/internal/shop"
	"github.com/browser/browser/observe"
	"github.com/browser/browser/providers/chromedp"
)

func main() {
	out := flag.String("out", ".ai/playwright", "folder for artifacts")
	flag.Parse()
	if err := run(context.Background(), *out); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir string) error {
	site := httptest.NewServer(shop.Handler())
	defer site.Close()
	b, err := chromedp.New(ctx, browser.Config{})
	if err != nil {
		return err
	}
	defer b.Close()

	o := observe.Observer{Browser: b, Dir: dir}
	widths := []int{360, 720, 1280}
	readings, measured := o.Measure(ctx, site.URL, []string{"html", "section", "form", "button"}, widths...)
	for _, at := range readings {
		r := at.Results
		fmt.Printf("%d px: side by side %v, sideways overflow %v, button contrast %v\n",
			at.Width, r["form"].Geometry.Y == r["section"].Geometry.Y, r["html"].OverflowsX, *r["button"].Contrast.Ratio)
	}
	_, captured := o.Capture(ctx, site.URL, widths...)
	reported := observe.Report(dir, dir)
	fmt.Print(reported)
	return errors.Join(measured.Err, captured.Err, reported.Err)
}
