package observe

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/result"
)

// A Rendering is the reading of [Observer.Render], and its artifact.
type Rendering struct {
	Target        string   `json:"target"`
	FinalURL      string   `json:"final_url"`
	Status        int      `json:"status"`
	Title         string   `json:"title"`
	ConsoleErrors []string `json:"console_errors"`
}

// Render loads a page and reports how that went.
func (o *Observer) Render(ctx context.Context, target string) (*Rendering, Outcome) {
	var r *Rendering
	if err := o.visit(ctx, "render", target, 0, func(_ context.Context, v *visit) error {
		r = &Rendering{withoutCredentials(target), withoutCredentials(v.page.URL), v.page.Status, v.page.Title, v.errors.all()}
		return nil
	}); err != nil {
		return nil, failed(err)
	}
	summary := fmt.Sprintf("rendered %s: status %d, title %.120q, %s", r.FinalURL, r.Status, r.Title, plural(len(r.ConsoleErrors), "console error"))
	return ifSaved(r, save(o.dir(), result.Pass, summary, artifact{result.Name{Operation: "render", URL: target, Extension: ".json"}, r}))
}

func ifSaved[T any](reading T, outcome Outcome) (T, Outcome) {
	if outcome.Err != nil {
		var none T
		return none, outcome
	}
	return reading, outcome
}

// A Capture is a reading of [Observer.Capture]. Its artifact is the PNG.
type Capture struct {
	// Width is the viewport's, in CSS pixels. The picture's is that times the scale.
	Width      int
	Screenshot *browser.Screenshot
}

// Capture takes a picture of the whole page at each width, once its fonts and
// images have loaded. With no width it uses the session's. The summary says
// what a picture lacks.
func (o *Observer) Capture(ctx context.Context, target string, widths ...int) ([]Capture, Outcome) {
	var captures []Capture
	var artifacts []artifact
	var sizes []string
	if err := o.atEachWidth(ctx, "capture", target, widths, func(ctx context.Context, v *visit) error {
		shot, err := v.Screenshot(ctx, &browser.ScreenshotOptions{FullPage: true})
		switch {
		case err != nil:
			return err
		case shot.Cut:
			return fault.InvalidArgument.Errorf("the page is too tall for one picture, which has room for %d by %d; use a smaller width or scale", shot.Width, shot.Height)
		case shot.Pending != "":
			return fault.NotSettled.Errorf("the page did not settle: %s are still loading", shot.Pending)
		}
		width := v.Viewport().Width
		captures = append(captures, Capture{width, shot})
		artifacts = append(artifacts, artifact{result.Name{Operation: "capture", URL: target, Width: width, Extension: ".png"}, shot.PNG})
		size := fmt.Sprintf("%dx%d", shot.Width, shot.Height)
		if shot.Missing != "" {
			size += " (" + shot.Missing + ")"
		}
		sizes = append(sizes, size)
		return nil
	}); err != nil {
		return nil, failed(err)
	}
	return ifSaved(captures, save(o.dir(), result.Pass, "captured "+withoutCredentials(target)+" at "+strings.Join(sizes, ", "), artifacts...))
}

// Measurements is a reading of [Observer.Measure], and its artifact.
type Measurements struct {
	Target string `json:"target"`
	Width  int    `json:"width"`
	// Results are by selector.
	Results map[string]browser.Measurement `json:"results"`
}

// Measure reads the elements of CSS selectors at each width, once the page has
// stopped moving. With no width it uses the session's. A selector that matches
// nothing is a reading, and passes. So do overflow, clipped text and low
// contrast, which the summary names.
func (o *Observer) Measure(ctx context.Context, target string, selectors []string, widths ...int) ([]Measurements, Outcome) {
	if len(selectors) == 0 {
		return nil, failed(fault.InvalidArgument.Errorf("give at least one selector"))
	}
	var all []Measurements
	var artifacts []artifact
	var counts []string
	if err := o.atEachWidth(ctx, "measure", target, widths, func(ctx context.Context, v *visit) error {
		results, err := v.Measure(ctx, selectors, o.Styles...)
		m := Measurements{withoutCredentials(target), v.Viewport().Width, results}
		name := result.Name{Operation: "measure", URL: target, Extension: ".json"}
		if len(widths) > 0 {
			name.Width = m.Width
		}
		all, artifacts, counts = append(all, m), append(artifacts, artifact{name, m}), append(counts, m.tally())
		return err
	}); err != nil {
		return nil, failed(err)
	}
	return ifSaved(all, save(o.dir(), result.Pass, "measured "+withoutCredentials(target)+": "+strings.Join(counts, "; ")+describeFindings(all), artifacts...))
}

func (m Measurements) tally() string {
	found, hidden := 0, 0
	for _, reading := range m.Results {
		if reading.Found {
			found++
		}
		if reading.Hidden {
			hidden++
		}
	}
	text := fmt.Sprintf("%d of %s found", found, plural(len(m.Results), "selector"))
	if hidden > 0 {
		text += " (" + strconv.Itoa(hidden) + " hidden)"
	}
	return fmt.Sprintf("%s at %d px", text, m.Width)
}
