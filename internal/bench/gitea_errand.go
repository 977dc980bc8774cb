package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/browser/browser"
)

const repository = "/" + giteaUser + "/garden"

// giteaErrand signs in, makes a repository, opens an issue, comments on it and
// closes it. It returns the seconds, the tokens of all the views, and their number.
func giteaErrand(a *agent) []float64 {
	g, err := a.startGitea()
	if a.err = err; err != nil {
		return nil
	}
	defer g.stop()
	r, began := &reader{agent: a}, time.Now()

	if a.batches {
		r.inBatches(g)
	} else {
		r.stepByStep(g)
	}
	took := time.Since(began)

	var issue struct {
		State    string
		Comments int
	}
	if a.err == nil {
		a.err = g.get(a.ctx, "/repos"+repository+"/issues/1", &issue)
	}
	if a.err == nil && (issue.State != "closed" || issue.Comments != 1) {
		a.err = fmt.Errorf("the issue is %s, with %d comments", issue.State, issue.Comments)
	}
	return []float64{took.Seconds(), a.countTokens(strings.Join(r.views, "\n")), float64(len(r.views))}
}

func (r *reader) stepByStep(g *gitea) {
	r.step("open", g.url+"/user/login")
	r.fill("Username", giteaUser)
	r.fill(`"Password`, g.password)
	r.click("button", "Sign In")
	r.find("link", "Pull Requests") // a tool that answers early must not leave before it is signed in
	r.step("open", g.url+"/repo/create")
	r.fill("Repository Name", "garden")
	r.click("checkbox", "Initialize Repository")
	r.click("button", "Create Repository")
	r.find("link", "README.md")

	r.step("open", g.url+repository+"/issues")
	r.click("link", "New Issue")
	r.fill(`"Title`, "The gate is broken")
	r.fill("Leave a comment", "Its lower hinge has rusted.")
	r.click("button", "Create Issue")
	r.find("button", "Close Issue")
	r.fill("Leave a comment", "It is mended.")
	r.click("button", "Close with Comment")
	r.find("button", "Reopen")
}

// inBatches reads each field in a view before it fills it, and names unseen only what a person would foresee.
func (r *reader) inBatches(g *gitea) {
	open := func(path string) browser.Step { return browser.Step{Action: "navigate", URL: path} }
	click := func(target string) browser.Step { return browser.Step{Action: "click", Ref: target} }
	fill := func(label, text string) browser.Step {
		return browser.Step{Action: "fill", Ref: r.find("textbox", label), Text: text}
	}
	batch := func(steps ...browser.Step) {
		encoded, _ := json.Marshal(steps) // plain data
		r.step("batch", string(encoded))
	}
	r.step("open", g.url+"/user/login")
	batch(fill("Username", giteaUser), fill(`"Password`, g.password), click(`button "Sign In"`), open("/repo/create"))
	batch(fill("Repository Name", "garden"), click(`checkbox "Initialize Repository..."`), click(`button "Create Repository"`),
		open(repository+"/issues"), click(`link "New Issue"`))
	batch(fill(`"Title`, "The gate is broken"), fill("Leave a comment", "Its lower hinge has rusted."), click(`button "Create Issue"`))
	batch(fill("Leave a comment", "It is mended."), click(`button "Close with Comment"`))
	r.find("button", "Reopen")
}

// A reader is an agent that keeps its views, as a model's context does.
type reader struct {
	*agent
	views []string
	known string // the last whole view, behind the lines that diffs have brought since
}

func (r *reader) step(words ...string) {
	r.do(words...)
	r.views = append(r.views, r.view)
	if !strings.Contains(r.view, "Changes since") {
		r.known = r.view
		return
	}
	var added string
	for line := range strings.Lines(r.view) {
		if !strings.HasPrefix(line, "-") {
			added += line
		}
	}
	r.known = added + "\n" + r.known
}

// find returns the ref on the first line with a role and a text. Until there is one it looks again, and those views count.
func (r *reader) find(role, text string) string {
	for began := time.Now(); r.err == nil; r.step("look") {
		for line := range strings.Lines(r.known) {
			if found := refOnLine.FindStringSubmatch(line); found != nil && strings.Contains(line, role+" ") && strings.Contains(line, text) {
				return found[1]
			}
		}
		if time.Since(began) > 20*time.Second {
			r.err = fmt.Errorf("no %s for %q in\n%.2000s", role, text, r.known)
		}
		time.Sleep(300 * time.Millisecond)
	}
	return ""
}

func (r *reader) click(role, text string) { r.step("click", r.find(role, text)) }

func (r *reader) fill(label, text string) { r.step("fill", r.find("textbox", label), text) }
