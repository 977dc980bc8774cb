// Crawl times a scrape of many pages with this library, with rod and with plain chromedp. It is a
// module of its own, so that users get no requirement from it. docs/performance.md has the method.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/browser/browser/internal/procs"
)

const (
	sessions    = 8
	rowsPerPage = 300
)

var (
	tools  = flag.String("tools", "ours,rod,chromedp", "the tools to run: also playwright and firefox, which are ours with those providers")
	pages  = flag.Int("pages", 200, "the pages of one crawl")
	rounds = flag.Int("rounds", 5, "the crawls of each tool")
	site   = flag.String("site", "", "crawl this site once with one tool, as each round's own process does")
)

// A result is what one crawl has cost, the browser's start included.
type result struct {
	Time, CPU time.Duration
	MB        []float64 // after each quarter
}

func main() {
	flag.Parse()
	run := compare
	if *site != "" {
		run = crawl
	}
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

// compare gives the tools turns, so that a slow minute slows them all.
func compare(ctx context.Context) error {
	server := httptest.NewServer(http.HandlerFunc(servePage))
	defer server.Close()
	names, results := strings.Split(*tools, ","), map[string][]result{}
	for range *rounds {
		for _, name := range names {
			cmd := exec.CommandContext(ctx, os.Args[0], "-site", server.URL, "-tools", name, "-pages", strconv.Itoa(*pages)) //nolint:gosec // this program
			cmd.Stderr = os.Stderr
			var r result
			output, err := cmd.Output()
			if err == nil {
				err = json.Unmarshal(output, &r)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			results[name] = append(results[name], r)
		}
	}
	fmt.Printf("| A crawl of %d pages | Seconds | CPU seconds | MB after each quarter |\n|---|--:|--:|---|\n", *pages)
	for _, name := range names {
		median := func(of func(result) time.Duration) result {
			return slices.SortedFunc(slices.Values(results[name]), func(a, b result) int { return int(of(a) - of(b)) })[*rounds/2]
		}
		byTime, byCPU := median(func(r result) time.Duration { return r.Time }), median(func(r result) time.Duration { return r.CPU })
		fmt.Printf("| %s | %.1f | %.1f | %s |\n", name, byTime.Time.Seconds(), byCPU.CPU.Seconds(), strings.Trim(fmt.Sprintf("%.0f", byTime.MB), "[]"))
	}
	return nil
}

func servePage(w http.ResponseWriter, r *http.Request) {
	page, _ := strconv.Atoi(r.FormValue("page"))
	fmt.Fprintf(w, `<!doctype html><title>Lots</title><style>td { padding: 4px 8px; border-bottom: 1px solid #ccc }</style><h1>Page %d</h1>
		<table><thead><tr><th>Lot<th>Name<th>Origin<th>Price<th>Bid<tbody>`, page)
	for id := page * rowsPerPage; id < (page+1)*rowsPerPage; id++ {
		fmt.Fprintf(w, `<tr><td>%d<td><a href="/lots/%[1]d">Chest %[1]d of second flush</a><td>Estate %d<td>%d.50<td><button>Bid</button>`, id, id%37, id%900)
	}
}

// A lot is a row.
type lot struct {
	ID    int     `json:"id"`
	Name  string  `json:"name"`
	URL   string  `json:"url"`
	Price float64 `json:"price"`
}

const readLots = `() => [...document.querySelectorAll('tbody tr')].map(({cells}) =>
	({id: +cells[0].textContent, name: cells[1].textContent, url: cells[1].firstChild.href, price: +cells[3].textContent}))`

func crawl(ctx context.Context) error {
	began := time.Now()
	open, stop, err := start(ctx, *tools)
	if err != nil {
		return err
	}
	defer stop()
	var r result
	var next, done atomic.Int64
	weights := make(chan float64, 4)
	var group errgroup.Group
	for range sessions {
		group.Go(func() error {
			read, err := open()
			for page := int(next.Add(1)); err == nil && page <= *pages; page = int(next.Add(1)) {
				var lots []lot
				if lots, err = read(fmt.Sprint(*site, "/?page=", page)); err == nil && (len(lots) != rowsPerPage || lots[0].ID != page*rowsPerPage) {
					err = fmt.Errorf("page %d has the wrong rows", page)
				}
				if count := int(done.Add(1)); 4*count / *pages > 4*(count-1) / *pages {
					weights <- total(procs.PSS)
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	r.Time, r.CPU = time.Since(began), total(procs.CPU)
	for len(weights) > 0 {
		r.MB = append(r.MB, <-weights)
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

// total is that of this process and all below it.
func total[T float64 | time.Duration](of func(pid int) T) T {
	sum := of(os.Getpid())
	for _, p := range procs.Descendants() {
		sum += of(p.PID)
	}
	return sum
}
