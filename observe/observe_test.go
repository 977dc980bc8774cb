package observe_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/observe"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/result"
)

func ExampleObserver_Measure() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<body style="margin: 0"><h1 style="width: 50%; color: #767676">Tea</h1>`)
	}))
	defer site.Close()
	ctx := context.Background()
	b, err := chromedp.New(ctx, browser.Config{})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	dir, _ := os.MkdirTemp("", "artifacts")
	defer os.RemoveAll(dir)

	o := observe.Observer{Browser: b, Dir: dir}
	readings, outcome := o.Measure(ctx, site.URL, []string{"h1"}, 360, 1280)
	fmt.Println(outcome.Verdict, len(outcome.Artifacts))
	for _, at := range readings {
		fmt.Println(at.Width, at.Results["h1"].Geometry.Width, *at.Results["h1"].Contrast.Ratio)
	}
	// Output:
	// pass 2
	// 360 180 4.54
	// 1280 640 4.54
}

func passed(t *testing.T, outcome observe.Outcome) (contents string) {
	t.Helper()
	for _, path := range outcome.Artifacts {
		data, err := os.ReadFile(path)
		if contents += filepath.Base(path) + "\n"; err != nil || filepath.Ext(path) != ".png" {
			contents += string(data)
		}
	}
	if outcome.Verdict != result.Pass || contents == "" {
		t.Fatal(outcome)
	}
	return contents
}

const shop = `<style>b{color:#000} @media (prefers-color-scheme: dark){b{color:#00f}} @media (max-width:800px){nav{display:none}}</style><nav>Menu</nav><b>Logo</b>
	<button id=b aria-expanded=false onclick="if (!confirm('x')) setTimeout(() => this.ariaExpanded = true, 150)">More</button>
	<input id=i oninput="this.className = this.value" onkeydown="b.className = event.key"><div style="height:2000px;width:900px"></div>
	<script>console.error('<img src=x onerror=alert(1)>'); document.title = '</title><script>alert(2)<\/script>'</script>`

func TestBothProvidersWriteTheSameArtifacts(t *testing.T) {
	site := testsite.New(t)
	url := strings.Replace(site.Add("/shop", shop), "//", "//kim:hush@", 1)
	var written []string
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		ctx := t.Context()
		o := observe.Observer{Browser: testbrowser.Open(t, p, browser.Config{}), Dir: t.TempDir(), Session: browser.SessionOptions{Dark: true}, Styles: []string{"display"}}
		page, rendered := o.Render(ctx, url)
		broken, renderedBroken := o.Render(ctx, site.URL+"/status/500")
		captures, captured := o.Capture(ctx, url, 240, 720)
		readings, measured := o.Measure(ctx, url, []string{"html", "nav", "b", ".none"}, 360, 1280)
		changes, interacted := o.Interact(ctx, url, observe.Action{Verb: "type", Value: "10:30", Selector: "#i"}, observe.Action{Verb: "press", Value: "End", Selector: "#i"},
			observe.Action{Verb: "click", Selector: "#b"}, observe.Action{Verb: "read", Selector: "#b"}, observe.Action{Verb: "read", Selector: "#i"})
		all := passed(t, rendered) + passed(t, renderedBroken) + passed(t, captured) + passed(t, measured) + passed(t, interacted)
		written = append(written, all)

		got := fmt.Sprintln(len(page.ConsoleErrors), broken.Status, captures[0].Screenshot.Width, captures[1].Screenshot.Height > 2000,
			readings[0].Results["nav"].Hidden, readings[1].Results["nav"].Hidden, readings[0].Results["html"].OverflowsX, readings[1].Results["html"].OverflowsX,
			readings[0].Results["b"].Computed["color"], changes.Before["#b"].Attributes, changes.After["#b"].Attributes, changes.After["#i"].Attributes, changes.Actions[0])
		if want := "1 500 240 true true false true false rgb(0, 0, 255) map[aria-expanded:false class:] map[aria-expanded:true class:End] map[class:10:30] type:10\\:30:#i\n"; got != want {
			t.Errorf("got  %swant %s", got, want)
		}
		logged, _ := os.ReadFile(filepath.Join(o.Dir, "console.log"))
		if strings.Count(string(logged), "onerror") != 6 || strings.Contains(all+string(logged), "hush") {
			t.Errorf("the log lacks an error, or something has the password:\n%s%s", logged, all)
		}
		checkReport(t, o, site)
	})
	if len(written) == 2 && written[0] != written[1] {
		t.Errorf("the providers differ:\n%s\n%s", written[0], written[1])
	}
}

// checkReport opens the report of an observer's folder in its browser.
func checkReport(t *testing.T, o observe.Observer, site *testsite.Site) {
	t.Helper()
	_, html, _ := strings.Cut(passed(t, observe.Report(o.Dir, o.Dir)), "\n")
	s, err := o.Browser.Session(t.Context(), "reader", nil)
	if err != nil {
		t.Fatal(err)
	}
	// Without the page's own policy, to show that escaping alone is enough.
	view, err := s.Navigate(t.Context(), site.Add("/report.html", strings.Replace(html, "Content-Security-Policy", "x", 1)))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"<img src=x onerror=alert(1)>", "</title><script>alert(2)</script>", "Measurements at 360 px", "Overflows sideways", "attributes.aria-expanded"} {
		if !strings.Contains(view.String(), text) || len(view.Notes) > 0 {
			t.Fatalf("no %q, or a note, in\n%s", text, view)
		}
	}
	boxes, err := s.Measure(t.Context(), []string{"figure:first-child", "figure:last-child"})
	if a, b := boxes["figure:first-child"].Geometry, boxes["figure:last-child"].Geometry; err != nil || a.Y != b.Y || a.Width != 240 || b.Width != 720 {
		t.Errorf("the captures are at %v and %v (%v)", a, b, err)
	}
}

func TestEveryFailureIsABlockWithNoArtifact(t *testing.T) {
	testbrowser.Any(t, func(t *testing.T, p provider.Provider) {
		site, b := testsite.New(t), testbrowser.Open(t, p, browser.Config{ActionTimeout: 500 * time.Millisecond})
		plain := site.Add("/", `<button disabled>Off</button>`)
		type observer = *observe.Observer
		render := func(url string) func(context.Context, observer) observe.Outcome {
			return func(ctx context.Context, o observer) observe.Outcome { return second(o.Render(ctx, url)) }
		}
		measure := func(url, selector string, widths ...int) func(context.Context, observer) observe.Outcome {
			return func(ctx context.Context, o observer) observe.Outcome {
				return second(o.Measure(ctx, url, []string{selector}, widths...))
			}
		}
		click := func(selector string) func(context.Context, observer) observe.Outcome {
			return func(ctx context.Context, o observer) observe.Outcome {
				return second(o.Interact(ctx, plain, observe.Action{Verb: "click", Selector: selector}))
			}
		}
		moving := site.Add("/moving", `<p>x</p><script>let n = 0; setInterval(() => innerWidth > 400 && (document.body.style.marginLeft = ++n + 'px'), 30)</script>`)
		for says, c := range map[string]struct {
			run  func(context.Context, observer) observe.Outcome
			kind error
		}{
			"http://":                {render("file:///etc/hostname"), browser.ErrURLNotAllowed},
			"is frozen":              {render(site.Add("/frozen", `<script>for (;;);</script>`)), browser.ErrPageUnresponsive},
			"did not settle":         {measure(moving, "p", 360, 720), browser.ErrNotSettled},
			`"p[[" is not a valid`:   {measure(plain, "p[["), browser.ErrInvalidArgument},
			"below 240":              {measure(plain, "p", 100), browser.ErrInvalidArgument},
			"click #none":            {click("#none"), browser.ErrNotActionable},
			"click button: NOT_ACTI": {click("button"), browser.ErrNotActionable},
			"fonts are still loading": {func(ctx context.Context, o observer) observe.Outcome {
				return second(o.Capture(ctx, site.Add("/font", `x<script>onload = () => { const f = new FontFace('f', 'url(/hang)'); document.fonts.add(f); f.load() }</script>`)))
			}, browser.ErrNotSettled},
			"sent no page": {func(ctx context.Context, o observer) observe.Outcome {
				o.Session.NavigationTimeout = 2 * time.Second
				return second(o.Render(ctx, site.URL+"/hang"))
			}, browser.ErrNavigationTimeout},
			"watchdog": {func(ctx context.Context, o observer) observe.Outcome {
				o.Watchdog = time.Second
				return second(o.Render(ctx, site.URL+"/hang"))
			}, context.DeadlineExceeded},
			"interrupted": {func(ctx context.Context, o observer) observe.Outcome {
				ctx, cancel := context.WithCancel(ctx)
				defer cancel()
				return second(o.Render(ctx, site.Handle("/interrupt", func(http.ResponseWriter, *http.Request) { cancel() })))
			}, context.Canceled},
			"cannot write": {func(ctx context.Context, o observer) observe.Outcome {
				o.Dir = filepath.Join(os.Args[0], "below-a-file")
				return second(o.Render(ctx, plain))
			}, browser.ErrSaveFailed},
		} {
			t.Run(says, func(t *testing.T) {
				t.Parallel() // most of them wait out a limit
				dir := t.TempDir()
				outcome := c.run(t.Context(), &observe.Observer{Browser: b, Dir: dir})
				left, _ := os.ReadDir(dir)
				if !errors.Is(outcome.Err, c.kind) || !strings.Contains(outcome.Summary, says) || outcome.Verdict != result.Fail || len(outcome.Artifacts)+len(left) > 0 {
					t.Errorf("want %v; got %v and the files %v", c.kind, outcome, left)
				}
			})
		}
	})
}

func second[T any](_ T, outcome observe.Outcome) observe.Outcome { return outcome }

func TestCompare(t *testing.T) {
	ctx, site := t.Context(), testsite.New(t)
	o := observe.Observer{Browser: testbrowser.Open(t, testbrowser.Providers[0], browser.Config{Viewport: browser.Size{Height: 100}}), Dir: t.TempDir()}
	var pictures, readings []string
	for _, style := range []string{"width:30px;height:100px", "width:60px;height:100px", "width:30px;height:200px"} {
		url := site.Add("/", `<body style="margin:0"><div style="background:#000;`+style+`"></div>`)
		pictures = append(pictures, second(o.Capture(ctx, url, 300)).Artifacts...)
		readings = append(readings, second(o.Measure(ctx, url, []string{"div"})).Artifacts...)
	}
	for _, c := range []struct {
		a, b      string
		threshold float64
		verdict   result.Verdict
		artifacts int
		says      string
	}{
		{pictures[0], pictures[0], 0, result.Pass, 1, "0 pixels changed"},
		{pictures[0], pictures[1], 0, result.Fail, 1, "3000 pixels changed (10%"},
		{pictures[0], pictures[1], 0.1, result.Pass, 1, "the threshold is 10%"},
		{pictures[0], pictures[2], 0, result.Fail, 1, "(50%; the threshold is 0%); the size went from 300x100 to 300x200"},
		{readings[0], readings[0], 0, result.Pass, 1, "0 values changed"},
		{readings[0], readings[1], 0, result.Fail, 1, "1 value changed: div geometry.width 30 -> 60"},
		{readings[0], pictures[0], 0, result.Fail, 0, "only one"},
		{readings[0], "testdata/v1/render-shop-1.json", 0, result.Fail, 0, "neither"},
		{pictures[0], "missing.png", 0, result.Fail, 0, "missing.png"},
		{pictures[0], pictures[0], 5, result.Fail, 0, "threshold"},
	} {
		_, got := observe.Compare(c.a, c.b, &observe.CompareOptions{Dir: o.Dir, Threshold: c.threshold})
		if got.Verdict != c.verdict || len(got.Artifacts) != c.artifacts || !strings.Contains(got.Summary, c.says) {
			t.Errorf("want %s with %q; got %v", c.verdict, c.says, got)
		}
	}
}

// What users have stored must open in every release, so these files never change.
func TestStoredArtifactsOpenWhole(t *testing.T) {
	for name, into := range map[string]any{
		"render": new(observe.Rendering), "measure": new(observe.Measurements), "interact": new(observe.Interaction), "compare": new(observe.Comparison),
	} {
		stored, err := os.ReadFile("testdata/v1/" + name + "-shop-1.json")
		var before, after any
		err = errors.Join(err, json.Unmarshal(stored, into), json.Unmarshal(stored, &before))
		again, _ := json.Marshal(into)
		if err = errors.Join(err, json.Unmarshal(again, &after)); err != nil || !reflect.DeepEqual(before, after) {
			t.Errorf("%s came back as %s (%v)", name, again, err)
		}
	}
	if outcome := observe.Report("testdata/v1", t.TempDir()); outcome.Summary != "reported 4 artifacts of 1 page" {
		t.Error(outcome)
	}
}

func FuzzParseAction(f *testing.F) {
	for _, text := range []string{`type:a\:b\\:li:first-child`, "press:Enter:#a", "click:", `type::#a`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if action, err := observe.ParseAction(text); err == nil {
			if again, err := observe.ParseAction(action.String()); again != action {
				t.Fatalf("%q gives %#v, and that %#v, %v", text, action, again, err)
			}
		}
	})
}

func TestMain(m *testing.M) {
	testbrowser.SkipExamplesIfShort("^Example")
	m.Run()
}
