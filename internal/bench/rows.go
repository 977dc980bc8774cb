package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed measure.js
var measureScript string

// A row is one line of the table. Each round starts the tool afresh.
type row struct {
	name, format string
	rounds       int
	oursOnly     bool
	inAllWays    bool // also for our tools with a "+"
	run          func(*agent) []float64
}

var rows = []row{
	{name: "fresh", format: "%.0f of 5", rounds: 1, run: fresh},
	{name: "cold", format: "%.0f ms", rounds: 7, run: cold},
	{name: "step", format: "%.1f ms", rounds: 3, run: step},
	{name: "errand", format: "%.0f ms", rounds: 3, run: errand},
	{name: "gitea", format: "%.1f s, %.0f tokens, %.0f calls", rounds: 3, inAllWays: true, run: giteaErrand},
	{name: "big", format: "%.0f ms", rounds: 3, run: big},
	{name: "tokens", format: "%.0f (recall %.3f)", rounds: 1, run: tokens},
	{name: "definitions", format: "%.0f tokens", rounds: 1, oursOnly: true, run: definitions},
	{name: "growth", format: "%.1f times", rounds: 3, oursOnly: true, run: growth},
	{name: "target", format: "%.2f times a ref; %.1f times at ten times the rows", rounds: 3, oursOnly: true, run: target},
}

func servePage(body string) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/late" {
			time.Sleep(300 * time.Millisecond)
			_, _ = io.WriteString(w, "Finished")
			return
		}
		_, _ = io.WriteString(w, "<!doctype html><title>Bench</title>"+body)
	}))
}

func serveFolder(dir string) *httptest.Server {
	return httptest.NewServer(http.FileServer(http.Dir(dir)))
}

const tally = `<h1>Tally</h1><button onclick="total.textContent = 'total ' + ++clicks">Raise</button><p id=total></p><script>let clicks = 0</script>`

func fresh(a *agent) []float64 {
	right := 0.0
	for _, effect := range []string{
		`fetch('/late').then(finish)`,
		`setTimeout(finish, 400)`,
		`setTimeout(() => fetch('/late').then(finish), 300)`,
		`this.animate({opacity: .5}, 300).finished.then(finish)`,
		`setTimeout(() => location = '/late', 200)`,
	} {
		site := servePage(`<button onclick="` + effect + `">Start</button><script>const finish = () => document.body.append('Fini' + 'shed')</script>`)
		a.do("open", site.URL)
		if a.do("click", a.ref("button", "Start")); strings.Contains(a.view, "Finished") {
			right++
		}
		a.await("Finished")
		site.Close()
	}
	return []float64{right}
}

func cold(a *agent) []float64 {
	site := servePage(tally)
	defer site.Close()
	a.do("open", site.URL)
	a.await("Tally")
	return []float64{time.Since(a.started).Seconds() * 1000}
}

func step(a *agent) []float64 {
	site := servePage(tally)
	defer site.Close()
	a.do("open", site.URL)
	return []float64{timed(15, func(run int) {
		a.do("click", a.ref("button", "Raise"))
		a.await("total " + strconv.Itoa(run+1))
	})}
}

func errand(a *agent) []float64 {
	const prompt = "What needs to be done"
	var sites []*httptest.Server // each origin starts with an empty list
	for range 5 {
		sites = append(sites, serveFolder(a.modules+"/todomvc"))
		defer sites[len(sites)-1].Close()
	}
	return []float64{timed(len(sites), func(run int) {
		a.do("open", sites[run].URL+"/examples/react/")
		a.await(prompt)
		for _, task := range []string{"Buy stamps", "Mend the gate"} {
			a.do("fill", a.ref("textbox", prompt), task)
			a.do("press", "Enter")
		}
		a.await("Mend the gate")
		a.do("click", a.ref("checkbox", "Buy stamps"))
		a.await("Clear completed")
	})}
}

func big(a *agent) []float64 {
	site := serveFolder(a.manual)
	defer site.Close()
	a.do("open", site.URL+"/library/stdtypes.html")
	return []float64{timed(3, func(int) {
		a.do("whole")
		a.await("Recommended configuration")
	})}
}

var (
	mainPart = regexp.MustCompile(`(?s)role="main">(.*)<div class="sphinxsidebar"`)
	markup   = regexp.MustCompile(`<[^>]*>`)
	longWord = regexp.MustCompile(`[A-Za-z]{4,}`)
)

func tokens(a *agent) []float64 {
	site := serveFolder(a.manual)
	defer site.Close()
	var views string
	var words, kept float64
	for _, page := range []string{"/library/functions.html", "/library/json.html", "/library/", "/tutorial/classes.html"} {
		a.do("open", site.URL+page)
		a.do("whole")
		views += a.view
		if strings.HasSuffix(page, "/") {
			page += "index.html"
		}
		source, err := os.ReadFile(a.manual + page)
		a.err = cmp.Or(a.err, err)
		text := html.UnescapeString(markup.ReplaceAllString("<"+mainPart.FindString(string(source)), " "))
		for _, word := range slices.Compact(slices.Sorted(slices.Values(longWord.FindAllString(text, -1)))) {
			if words++; strings.Contains(a.view, word) {
				kept++
			}
		}
	}
	return []float64{a.countTokens(views), kept / words}
}

func definitions(a *agent) []float64 {
	text, err := a.tool.definitions()
	a.err = err
	return []float64{a.countTokens(text)}
}

// growth is how much longer a whole view takes of a table with ten times the rows.
func growth(a *agent) []float64 {
	var times []float64
	for _, count := range []int{1000, 10_000} {
		site := servePage("<table>" + strings.Repeat(`<tr><td>Some <b>item</b><td><a href=/item>Open</a><td><input aria-label=Count>`, count) + "</table>")
		a.do("open", site.URL)
		times = append(times, timed(3, func(int) { a.do("whole") }))
		site.Close()
	}
	return []float64{times[1] / times[0]}
}

// coldMeasure times whole processes: browserctl measure, and a script that does the same.
func (l *lab) coldMeasure() error {
	site := servePage(tally)
	defer site.Close()
	if err := os.WriteFile(l.dir+"/measure.js", []byte(measureScript), 0o600); err != nil {
		return err
	}
	commands := [][]string{
		{l.browserctl, "measure", site.URL, "h1", "--executable", l.chromium},
		{l.browserctl, "measure", site.URL, "h1", "--executable", l.chromium, "--provider", "playwright"},
		{"node", "measure.js", l.chromium, site.URL, "h1"},
	}
	times := make([][]float64, len(commands))
	for range 9 {
		for i, words := range commands {
			began := time.Now()
			if output, err := l.command(words...).CombinedOutput(); !strings.Contains(string(output), "verdict: pass") {
				return fmt.Errorf("%v: %w: %s", words, err, output)
			}
			times[i] = append(times[i], time.Since(began).Seconds()*1000)
		}
	}
	fmt.Printf("\nA cold measure: chromedp %.0f ms, playwright %.0f ms, a Node Playwright script %.0f ms\n", median(times[0]), median(times[1]), median(times[2]))
	return nil
}

// target compares a click by a target with one by a ref, and then with itself in a longer table.
func target(a *agent) []float64 {
	site := servePage(tally)
	defer site.Close()
	a.do("open", site.URL)
	ref := a.ref("button", "Raise")
	times := []float64{timed(31, func(int) { a.do("click", ref) }), timed(31, func(int) { a.do("click", `button "Raise"`) })}
	for _, count := range []int{1000, 10_000} {
		var rows strings.Builder
		for i := range count {
			fmt.Fprintf(&rows, `<tr><td>Lot %d<td><a href=/item>Open</a><td><button>Edit</button>`, i)
		}
		table := servePage("<table>" + rows.String() + "</table>")
		a.do("open", table.URL)
		times = append(times, timed(3, func(int) { a.do("click", `row "Lot 21" > button "Edit"`) }))
		table.Close()
	}
	return []float64{times[1] / times[0], times[3] / times[2]}
}
