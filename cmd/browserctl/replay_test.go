package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/browser/browser/internal/testsite"
)

func TestAnErrandIsRecordedInTheShellAndReplayed(t *testing.T) {
	term, site := newTerminal(t), testsite.New(t)
	labels := func(names ...string) (html string) {
		for i, name := range names {
			html += fmt.Sprintf(`<div class=label><p>#ee070%d<p>%s</p> <button onclick="said.append('Removed %[2]s')">Remove</button></div>`, i, name)
		}
		return `<input type=password aria-label=Word>` + html + `<p id=said></p>`
	}
	var page atomic.Value
	site.Handle("/labels", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "p@ss/Tr0ub4dor" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "<!doctype html>", page.Load())
	})
	page.Store(labels("bug", "idea", "question"))
	url := strings.Replace(site.URL, "//", "//kim:p%40ss%2FTr0ub4dor@", 1) + "/labels"
	term.expect(0, `each row: button "Remove"`, "open", url, "--executable", term.executable, "--compact", "--record", "errand.json")
	term.expect(0, "filled", "fill", "Word", "p@ss/Tr0ub4dor")
	term.expect(0, `+ "Removed idea"`, "click", `row "#ee0701" > Remove`)
	term.expect(0, `button "Remove" [ref=`, "snapshot", `row "bug"`)
	term.expect(0, "closed", "close")
	if file, _ := os.ReadFile("errand.json"); strings.Contains(string(file), "Tr0ub4dor") || strings.Contains(string(file), "#ee") {
		t.Errorf("got\n%s", file)
	}

	term.expect(1, "give it with --secret PASSWORD=VARIABLE", "replay", "errand.json")
	t.Setenv("WORD", "p@ss/Tr0ub4dor")
	replay := []string{"replay", "errand.json", "--executable", term.executable, "--secret", "PASSWORD=WORD", "--action-timeout", "300ms"}
	page.Store(labels("idea", "bug"))
	term.expect(0, "Removed idea", replay...)
	page.Store(labels("bug", "idea 2"))
	term.expect(1, `(click row "idea" [exact] > button "Remove") failed`, replay...)
}
