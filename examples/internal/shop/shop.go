// Package shop is the small web app that the examples run on.
package shop

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"net/http"
	"strings"
)

//go:embed shop.html
var source string

var (
	pages = template.Must(template.New("").Parse(source))
	teas  = []string{"Assam", "Darjeeling", "Jasmine", "Sencha"}
)

// Handler serves the shop.
func Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_ = pages.ExecuteTemplate(w, "order", teas)
	})
	mux.HandleFunc("GET /api/teas", func(w http.ResponseWriter, r *http.Request) {
		found := []string{}
		for _, tea := range teas {
			if strings.Contains(strings.ToLower(tea), strings.ToLower(r.FormValue("q"))) {
				found = append(found, tea)
			}
		}
		_ = json.NewEncoder(w).Encode(found)
	})
	mux.HandleFunc("POST /order", func(w http.ResponseWriter, r *http.Request) {
		summary := fmt.Sprintf("%s for %s", r.FormValue("tea"), r.FormValue("name"))
		if r.FormValue("gift") != "" {
			summary += ", gift-wrapped"
		}
		_ = pages.ExecuteTemplate(w, "thanks", summary)
	})
	return mux
}
