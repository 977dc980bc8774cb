package inpage_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/refs"
)

// A guess is a rule of the script that follows no specification.
type guess struct {
	rule string
	// needs goes wrong without the rule. spares is a page like it, to which the rule must not apply.
	needs, spares page
}

func TestGuesses(t *testing.T) {
	// Some pages wait for a timer or a refusal, so there are more sessions than t.Parallel would use.
	const sessions = 6
	testbrowser.Need(t)
	b := testbrowser.Open(t, chromedp.Provider(), browser.Config{ActionTimeout: 2 * time.Second, Diff: true})
	site := testsite.New(t)
	site.Handle("/dot.svg", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = io.WriteString(w, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`)
	})
	owners := make(chan string, sessions)
	for i := range sessions {
		owners <- strconv.Itoa(i)
	}
	var running sync.WaitGroup
	for topic, guesses := range map[string][]guess{
		"aim": aimGuesses, "points": pointGuesses, "sight": sightGuesses, "order": orderGuesses, "looks": lookGuesses,
		"clickable": clickableGuesses, "editor": editorGuesses, "hints": hintGuesses,
		"identity": identityGuesses, "rows": rowGuesses, "signs": signGuesses, "targets": targetGuesses, "tidy": tidyGuesses,
	} {
		for i, g := range guesses {
			for side, p := range map[string]page{"needs": g.needs, "spares": g.spares} {
				owner := <-owners
				running.Go(func() {
					defer func() { owners <- owner }()
					t.Run(topic+"/"+g.rule+"/"+side, func(t *testing.T) {
						s, err := b.Session(t.Context(), owner, nil)
						if err != nil {
							t.Fatal(err)
						}
						p.check(t, s, site.Add(fmt.Sprintf("/%s/%d/%s", topic, i, side), prelude+p.html))
					})
				})
			}
		}
	}
	running.Wait()
}

// prelude begins every page.
const prelude = `<script>
const $ = (selector) => document.querySelector(selector);
const add = (html, to = document.body) => { to.insertAdjacentHTML('beforeend', html); return to.lastElementChild; };
const say = (text) => { add('<p>' + text); };
</script><style>.hand { cursor: pointer } .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden }</style><body>`

// A page is some HTML, what is done on it, and what must come of the last step, or else of loading it.
type page struct {
	html   string
	steps  []step
	view   string   // its whole outline, if parts is empty
	parts  []string // of its outcome; one that begins with ! must be missing
	diffed bool     // the outcome ends with the diff
}

// shows returns a page whose whole view has an outline.
func shows(html, view string) page { return page{html: html, view: view} }

// tells returns a page whose outcome has some parts. That is an error, or else done, the notes and the outline.
func tells(html string, parts ...string) page { return page{html: html, parts: parts} }

func (p page) after(steps ...step) page {
	p.steps = steps
	return p
}

// Parts of outcomes.
const (
	done    = "done:"
	gone    = "REF_NOT_FOUND"
	covered = "covered by"
)

func (p page) check(t *testing.T, s *browser.Session, url string) {
	ctx := t.Context()
	first, err := s.Navigate(ctx, url)
	v, last := &visit{s, first}, first
	for _, step := range p.steps {
		if err != nil {
			t.Fatal(err)
		}
		last, err = step(ctx, v)
	}
	if len(p.steps) > 0 {
		// The next page must not begin under the mouse.
		if _, err := s.HoverAt(ctx, "", 1270, 790); err != nil {
			t.Error(err)
		}
	}

	view, outcome := "", fmt.Sprint(err)
	if err == nil {
		view = outline(last.Lines)
		outcome = fmt.Sprintf("%s %s\n%s", done, strings.Join(last.Notes, "\n"), view)
		if _, diff, found := strings.Cut(last.String(), " since the last snapshot"); found && p.diffed {
			outcome += diff
		}
	}
	if len(p.parts) == 0 && (err != nil || view != p.view) {
		t.Errorf("want %s\ngot %s", p.view, outcome)
	}
	for _, part := range p.parts {
		// An error lacks every part, and so proves nothing.
		if text, missing := strings.CutPrefix(part, "!"); strings.Contains(outcome, text) == missing || missing && err != nil {
			t.Errorf("want %s\ngot %s", part, outcome)
		}
	}
}

// outline writes lines as: role "name" [states] * (children), where * is a ref.
func outline(lines []refs.Line) string {
	var items []string
	for len(lines) > 0 {
		line, end := lines[0], 1
		for end < len(lines) && lines[end].Depth > line.Depth {
			end++
		}
		line.URL = ""
		item := strings.TrimPrefix(refs.Line{Element: line.Element}.String(), "- ")
		if line.Ref != "" {
			item += " *"
		}
		if end > 1 {
			item += " (" + outline(lines[1:end]) + ")"
		}
		items, lines = append(items, item), lines[end:]
	}
	return strings.Join(items, ", ")
}

// A visit is a session on a page. Steps take their refs from its first view, or that of the last look, so that those can go stale.
type visit struct {
	*browser.Session
	seen *browser.Snapshot
}

type step func(context.Context, *visit) (*browser.Snapshot, error)

// on returns a step that acts on the first control with a name or a role.
func on(target string, action browser.Step) step {
	return func(ctx context.Context, v *visit) (*browser.Snapshot, error) {
		at := slices.IndexFunc(v.seen.Lines, func(l refs.Line) bool { return l.Ref != "" && (l.Name == target || l.Role == target) })
		if at < 0 {
			return nil, fmt.Errorf("no %q in %s", target, outline(v.seen.Lines))
		}
		action.Ref = v.seen.Lines[at].Ref
		return v.Do(ctx, action)
	}
}

func click(target string) step      { return on(target, browser.Step{Action: "click"}) }
func fill(target, text string) step { return on(target, browser.Step{Action: "fill", Text: text}) }

// look finds the lines with a text.
func look(text string) step {
	return func(ctx context.Context, v *visit) (_ *browser.Snapshot, err error) {
		v.seen, err = v.Find(ctx, text, "")
		return v.seen, err
	}
}

// meanwhile runs a script in the page, with no action as its cause.
func meanwhile(script string) step {
	return func(ctx context.Context, v *visit) (*browser.Snapshot, error) {
		return v.seen, v.Raw(ctx, func(ctx context.Context, tab provider.Page) error {
			_, err := tab.Evaluate(ctx, script+"; null")
			return err
		})
	}
}

// each repeats some HTML, with each word in the place of {}.
func each(html string, words ...string) string {
	var all strings.Builder
	for _, word := range words {
		all.WriteString(strings.ReplaceAll(html, "{}", word))
	}
	return all.String()
}

// times repeats some HTML, with a count from 1 in the place of {}.
func times(n int, html string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(each(html, strconv.Itoa(i+1)))
	}
	return all.String()
}

// nested puts some HTML into so many wrappers.
func nested(n int, html string) string {
	return strings.Repeat("<div>", n) + html + strings.Repeat("</div>", n)
}

// prose returns running text of at least so many characters.
func prose(length int) string {
	const sentence = "The leaves are picked in spring and dried in the shade. "
	return strings.TrimSpace(strings.Repeat(sentence, length/len(sentence)+1))
}
