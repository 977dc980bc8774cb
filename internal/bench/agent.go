package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

//go:embed tokens.js
var tokensScript string

// An agent uses a tool through its views alone. After an error it does nothing.
type agent struct {
	*lab
	tool    *tool
	started time.Time
	batches bool
	view    string
	err     error
}

func (a *agent) do(step ...string) {
	if a.err == nil {
		a.view, a.err = a.tool.do(step...)
	}
}

// await looks again until the view has a text, as an agent must with a tool that answers early.
func (a *agent) await(text string) {
	for began := time.Now(); a.err == nil && !strings.Contains(strings.ToLower(a.view), strings.ToLower(text)); {
		if a.do("look"); time.Since(began) > 20*time.Second {
			a.err = fmt.Errorf("%q never showed in\n%.2000s", text, a.view)
		}
	}
}

var refOnLine = regexp.MustCompile(`\b(?:ref|uid)=(\w+)`)

// ref returns the ref of the last element with a role at or before the first line with a text.
func (a *agent) ref(role, text string) (ref string) {
	for line := range strings.Lines(a.view) {
		if found := refOnLine.FindStringSubmatch(line); found != nil && strings.Contains(line, role) {
			ref = found[1]
		}
		if strings.Contains(line, text) && ref != "" {
			return ref
		}
	}
	a.err = cmp.Or(a.err, fmt.Errorf("no %s for %q in\n%.2000s", role, text, a.view))
	return ""
}

func (a *agent) countTokens(text string) float64 {
	cmd := a.command("node", "-e", tokensScript)
	cmd.Stdin = strings.NewReader(text)
	output, err := cmd.Output()
	a.err = cmp.Or(a.err, err)
	count, _ := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	return count
}
