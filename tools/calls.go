package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/session"
)

// answerLimit, in characters, bounds an answer that is not a snapshot.
const answerLimit = 20_000

func (c *call) snapshot(ctx context.Context) (Result, error) {
	return view(c.session.Snapshot(ctx, &browser.SnapshotOptions{InteractiveOnly: c.args.InteractiveOnly, Ref: c.args.Ref, MaxChars: c.args.MaxChars}))
}

func (c *call) find(ctx context.Context) (Result, error) {
	return view(c.session.Find(ctx, c.args.Text, c.args.Role))
}

func (c *call) batch(ctx context.Context) (Result, error) {
	batch := make([]browser.Step, len(c.args.Steps))
	for i, given := range c.args.Steps {
		// The schema has checked the action's name.
		d := steps[slices.IndexFunc(steps, func(d definition) bool { return d.name == given["action"] })]
		delete(given, "action")
		if d.name == "scroll" && given["direction"] == nil {
			d.required = nil // a recording may only bring an element into view
		}
		args, err := d.check(given)
		if err != nil {
			return Result{}, fmt.Errorf("%w (in step %d; no step was run)", err, i+1)
		}
		batch[i], batch[i].Action = args.Step, d.name
	}
	return view(c.session.Batch(ctx, batch...))
}

func (c *call) close(ctx context.Context) (Result, error) {
	if c.opts.Approve != nil {
		if err := c.approve(ctx, session.Proposal{Step: action.Step{Action: "close"}}); err != nil {
			return Result{}, err
		}
	}
	return Result{Text: "The session is closed."}, c.Release(ctx, c.owner)
}

func (c *call) tabs(ctx context.Context) (Result, error) {
	tabs, err := c.session.Tabs(ctx)
	lines := make([]string, len(tabs))
	for i, tab := range tabs {
		lines[i] = fmt.Sprintf("- tab %d %q", i, line.Clip(tab.Title, 120))
		if tab.Current {
			lines[i] += " [current]"
		}
		lines[i] += " -> " + line.Clip(line.Flatten(tab.URL), 300)
	}
	return Result{Text: strings.Join(lines, "\n"), Value: tabs}, err
}

func (c *call) screenshot(ctx context.Context) (Result, error) {
	opts := &browser.ScreenshotOptions{FullPage: c.args.FullPage, Ref: c.args.Ref, Labels: c.args.Labels, Preview: !c.opts.NoImages}
	if corners := c.args.Region; len(corners) == 4 {
		opts.Region = image.Rect(corners[0], corners[1], corners[2], corners[3])
	}
	if len(c.args.Region) > 0 && opts.Region.Empty() {
		return Result{}, fault.InvalidArgument.Errorf("give the region as four numbers, x0, y0, x1, y1, of two opposite corners")
	}
	shot, err := c.session.Screenshot(ctx, opts)
	if err != nil {
		return Result{}, err
	}

	text := fmt.Sprintf("Screenshot, %d by %d", shot.Width, shot.Height)
	var file any
	// The model can use the picture whether or not it was kept.
	where, err := c.opts.Store.Save(ctx, c.currentURL(), shot.PNG)
	if err != nil {
		text += "\nNote: " + line.Flatten(fault.SaveFailed.Errorf("%w", err).Error())
	} else {
		text, file = text+", saved to "+line.Flatten(where), File(where)
	}
	if !c.opts.NoImages {
		text += describePreview(shot)
	}
	if shot.Cut {
		text += "\nNote: the page is too tall, and its bottom is cut off"
	}
	if shot.Pending != "" {
		text += "\nNote: some " + shot.Pending + " had not loaded"
	}
	if shot.Missing != "" {
		text += "\nNote: " + shot.Missing
	}
	return Result{Text: text, Image: shot.Preview, Value: file}, nil
}

// describePreview says how the image that the model gets differs from the file, since it may read coordinates off it.
func describePreview(shot *browser.Screenshot) (text string) {
	if size, err := png.DecodeConfig(bytes.NewReader(shot.Preview)); err == nil && (size.Width != shot.Width || size.Height != shot.PreviewRows) {
		text = fmt.Sprintf("\nThe image here is shrunk to %d by %d", size.Width, size.Height)
		if size.Width*10 < shot.Width*9 { // less than a tenth is hard to notice
			text += "\nNote: fine detail is lost at that size; take a ref for a closer look"
		}
	}
	if shot.PreviewRows < shot.Height {
		text += fmt.Sprintf("\nNote: to stay readable, the image here shows only the top %d of %d px; for the rest, scroll and take the viewport, or take a ref", shot.PreviewRows, shot.Height)
	}
	return text
}

func (c *call) evaluate(ctx context.Context) (Result, error) {
	value, err := c.session.EvaluateOn(ctx, c.args.Ref, c.args.Expression)
	return bounded(value, string(value), "return less"), err
}

func (c *call) measure(ctx context.Context) (Result, error) {
	readings, err := c.session.Measure(ctx, c.args.Targets, c.args.Styles...)
	if err != nil {
		return Result{}, err
	}
	encoded, err := json.Marshal(readings)
	return bounded(readings, string(encoded), "measure fewer targets"), err
}

func bounded(value any, text, advice string) Result {
	short := line.Clip(text, answerLimit)
	if short != text {
		short += fmt.Sprintf("\nNote: cut at %d characters; %s", answerLimit, advice)
	}
	return Result{Text: short, Value: value}
}

func (c *call) read(ctx context.Context) (Result, error) {
	all, from := c.earlier.text, c.args.Offset
	if from <= 0 || c.earlier.session != c.session || c.earlier.ref != c.args.Ref {
		markdown, err := c.session.Read(ctx, c.args.Ref)
		if err != nil {
			return Result{}, err
		}
		all = []rune(markdown)
	}
	if from < 0 || from > len(all) {
		return Result{}, fault.InvalidArgument.Errorf("the offset must be from 0 to %d, the length of the page", len(all))
	}
	part := string(all[from:min(len(all), from+answerLimit)])
	if at := strings.LastIndex(part, "\n"); from+answerLimit < len(all) && at > len(part)/2 {
		part = part[:at+1]
	}
	to := from + len([]rune(part))
	head := fmt.Sprintf("Characters %d to %d of %d", from, to, len(all))
	if to < len(all) {
		head += fmt.Sprintf(" (truncated; go on with offset %d)", to)
		c.unfinished = &reading{c.owner, c.session, c.args.Ref, all}
	}
	return Result{Text: head + "\n" + line.Fenced("markdown", part), Value: part}, nil
}

func (c *call) console(ctx context.Context) (Result, error) {
	messages, dropped, err := c.session.Console(ctx)
	lines := make([]string, len(messages))
	for i, m := range messages {
		lines[i] = fmt.Sprintf("- %s %q", m.Level, m.Text)
	}
	return c.latest(messages, lines, dropped, "console messages"), err
}

// latest returns the last lines of a log that pass the filter and fit in an answer.
func (c *call) latest(value any, lines []string, dropped int, what string) Result {
	lines = slices.DeleteFunc(lines, func(l string) bool { return !strings.Contains(strings.ToLower(l), strings.ToLower(c.args.Filter)) })
	shown := line.Latest(lines, answerLimit)
	head := fmt.Sprintf("%d %s", len(shown), what)
	if dropped += len(lines) - len(shown); dropped > 0 {
		head += fmt.Sprintf(" (truncated; %d earlier ones are left out)", dropped)
	}
	return Result{Text: strings.Join(append([]string{head}, shown...), "\n"), Value: value}
}
