package browsertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/result"
)

// fail stops the test with all that helps to see why. The locator may be nil.
func (p *Page) fail(about *Locator, cause error) {
	p.t.Helper()
	var report strings.Builder
	hide := p.engine().Passwords().Mask
	if about != nil {
		report.WriteString(hide(about.path().String()) + ": ")
	}
	report.WriteString(inTestsWords(hide(cause.Error())) + "\n")

	background := p.background()
	view, err := p.session.Snapshot(p.ctx, nil)
	if about != nil && errors.Is(cause, errNoMatch) {
		if whole, err := p.session.Snapshot(p.ctx, &browser.SnapshotOptions{MaxChars: math.MaxInt32}); err == nil {
			report.WriteString(nearest(whole.Lines, about.path()))
		}
	}
	report.WriteString(hide(background))
	if err == nil {
		fmt.Fprintf(&report, "\n%s\n\n", inTestsWords(view.String()))
	}

	save := func(what, extension string, data []byte) {
		path, err := files.Save(p.artifacts, result.Name{Operation: what, URL: p.t.Name(), Extension: extension}.File, data)
		if err != nil {
			fmt.Fprintf(&report, "The %s was not saved: %v\n", what, err)
			return
		}
		path, _ = filepath.Abs(path)
		fmt.Fprintf(&report, "Saved the %s: %s\n", what, path)
	}
	headline, _, _ := strings.Cut(report.String(), "\n")
	last := p.lastLook(p.ctx, line.Clip(headline, 200), report.String())
	p.addFailure(last)
	if last.PNG != nil {
		save("screenshot", ".png", last.PNG)
	}
	if diff := new(*withDiff); errors.As(cause, diff) {
		save("diff", ".png", (*diff).png)
	}
	if messages, _, err := p.session.Console(p.ctx); err == nil {
		var log []byte
		for _, m := range messages {
			log = fmt.Appendf(log, "%s %q\n", m.Level, m.Text)
		}
		save("console", ".log", log)
	}
	p.t.Fatal(strings.TrimSpace(report.String()))
}

// background tells where in the test a failure is, and what went wrong before it.
func (p *Page) background() string {
	var text strings.Builder
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "%s:\n  %s\n", title, strings.Join(lines, "\n  "))
		}
	}
	if step := p.company.step(); step != "" {
		fmt.Fprintf(&text, "In the step: %s\n", step)
	}
	if whose := p.label("On the page of: "); whose != "" {
		fmt.Fprintln(&text, whose)
	}
	if running := runningTest(); running != "" && p.home != "" && running != p.home {
		fmt.Fprintf(&text, "This stops %s, whose page it is, and not just the subtest. For that, use page.For(t) in the subtest.\n", p.t.Name())
	}
	p.history.mu.Lock()
	notes := slices.Clone(p.history.notes)
	p.history.mu.Unlock()
	for i, note := range notes {
		notes[i] = inTestsWords(note)
	}
	for _, s := range p.stubs.flushed() {
		if !slices.Contains(notes, s.String()) {
			notes = append(notes, s.String())
		}
	}
	list("Notes before it", notes)
	for _, u := range p.company.all() {
		list("Failed requests"+u.label(" of "), u.failedRequests())
	}
	return text.String()
}

// failedRequests returns the latest, but for those that a page has given up itself.
func (u *user) failedRequests() (lines []string) {
	const listed = 10
	// Another user may be in the middle of a call, or gone.
	ctx, cancel := context.WithTimeout(u.ctx, time.Second)
	defer cancel()
	requests, _, _ := u.session.Network(ctx)
	for _, r := range requests {
		if r.Status >= http.StatusBadRequest || r.Failure != "" && r.Failure != "ERR_ABORTED" {
			lines = append(lines, address.WithoutPasswords(logs.Request(r).Line()))
		}
	}
	return lines[max(0, len(lines)-listed):]
}

// nearest lists the lines that are most like what a query asked for.
func nearest(lines []refs.Line, path locator.Path) string {
	var q locator.Step
	for _, step := range path {
		if step.Text != "" || step.Role != "" {
			q = step
		}
	}
	wanted := pairsOf(q.Text.Words())
	scores := map[*refs.Line]float64{}
	var candidates []*refs.Line
	for i := range lines {
		l, shared := &lines[i], 0
		have := pairsOf(line.Clip(l.Name, 200))
		for pair := range have {
			if wanted[pair] {
				shared++
			}
		}
		if scores[l] = 2 * float64(shared) / float64(max(1, len(have)+len(wanted))); l.Role == q.Role {
			scores[l] += 0.25
		}
		if scores[l] >= 0.25 {
			candidates = append(candidates, l)
		}
	}
	if candidates == nil {
		return ""
	}
	slices.SortStableFunc(candidates, func(a, b *refs.Line) int { return cmp.Compare(scores[b], scores[a]) })
	text := "The nearest matches:\n"
	for _, l := range candidates[:min(len(candidates), 3)] {
		l.Depth, l.Name = 1, line.Clip(l.Name, 200)
		text += l.String() + "\n"
	}
	return text
}

// pairsOf returns the pairs of neighbouring characters in a text.
func pairsOf(text string) map[[2]rune]bool {
	pairs, runes := map[[2]rune]bool{}, []rune(strings.ToLower(text))
	for i := 1; i < len(runes); i++ {
		pairs[[2]rune{runes[i-1], runes[i]}] = true
	}
	return pairs
}
