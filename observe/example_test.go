package observe_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/browser/browser"
	"github.com/browser/browser/observe"
	"github.com/browser/browser/provider/fake"
)

func ExampleObserver() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{}, &fake.Provider{Pages: map[string]fake.Page{"https://shop.test/": {Title: "Shop"}}})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	dir, err := os.MkdirTemp("", "artifacts")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)

	o := observe.Observer{Browser: b, Dir: dir}
	_, outcome := o.Render(ctx, "https://shop.test/")
	fmt.Println(outcome.Verdict, filepath.Base(outcome.Artifacts[0]))
	fmt.Println(outcome.Summary)
	// Output:
	// pass render-shop-test-1.json
	// rendered https://shop.test/: status 200, title "Shop", 0 console errors
}
