package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
)

// auction is the site to scrape.
func auction() http.Handler {
	const pages, lotsPerPage, bidCount = 3, 4, 2000
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page")) // the first has no number
		fmt.Fprint(w, `<!doctype html><title>Auction</title><table><caption>Lots</caption><thead><tr><th>Name<th>Price<tbody>`)
		for lot := page*lotsPerPage + 1; lot <= (page+1)*lotsPerPage; lot++ {
			fmt.Fprintf(w, `<tr><td><a href="/lots/%d">Chest %[1]d</a><td>%d.50`, lot, 10*lot)
		}
		fmt.Fprint(w, `</table><button onclick="fetch('/api/bids').then((r) => r.json()).then((bids) => this.after(bids.length))">Count the bids</button>`)
		if page+1 < pages {
			fmt.Fprintf(w, `<a href="?page=%d">Next</a>`, page+1)
		}
	})
	mux.HandleFunc("GET /api/bids", func(w http.ResponseWriter, _ *http.Request) {
		bids := make([]map[string]int, bidCount)
		for i := range bids {
			bids[i] = map[string]int{"lot": i%(pages*lotsPerPage) + 1, "amount": i}
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(bids)
	})
	return mux
}
