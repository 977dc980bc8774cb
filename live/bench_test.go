package live_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
)

// Both browsers go by one clock. The page changes its colour whenever that is a multiple of a
// period, which is prime so as to fall anywhere between two frames.
const (
	blinking = `<h1>Blinking</h1><script>
		const blink = (n) => setTimeout(() => { document.body.style.background = n % 2 ? '#0f0' : '#00f'; blink(n + 1) }, n * 997 - Date.now())
		blink(Math.ceil(Date.now() / 997))</script>`
	nextBlink = `new Promise((resolve) => {
		const c = document.querySelector('canvas'), isGreen = () => c.getContext('2d').getImageData(9, c.height - 9, 1, 1).data[1] > 127, was = isGreen()
		const look = () => (isGreen() === was ? requestAnimationFrame(look) : resolve(Date.now() % 997))
		look() })`
)

// BenchmarkChangeToPicture reports the time from a change in a page to the frame in which a person's browser draws it.
func BenchmarkChangeToPicture(b *testing.B) {
	for _, engine := range builtin.Providers {
		b.Run(engine.Name(), func(b *testing.B) {
			agent := sessionOf(b, testbrowser.Open(b, engine, browser.Config{}), nil)
			must(agent.Navigate(b.Context(), testsite.New(b).Add("/", blinking)))(b)
			p := personAt(b, listen(b).WatchLink(agent), nil)
			p.seesGreen()
			var times []float64
			for b.Loop() {
				times = append(times, must(strconv.ParseFloat(p.runs(nextBlink), 64))(b))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op") // that is the period
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
		})
	}
}
