// Package result is the block that an observation prints, and the names of its
// artifacts. It is pure: it touches no file and no browser.
package result

import (
	"errors"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/internal/line"
)

// A Verdict says whether the page was observed, not whether it is healthy.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "pass"
	Fail Verdict = "fail"
)

// A Block is the outcome of an observation.
type Block struct {
	Verdict Verdict `json:"verdict"`
	Summary string  `json:"summary"`
	// Artifacts are the paths of the files that were written.
	Artifacts  []string `json:"artifacts"`
	NextAction string   `json:"next_action"`
}

// summaryLimit is in characters.
const summaryLimit = 1000

// New returns a block whose summary is one line, and whose next action is "none".
func New(verdict Verdict, summary string, artifacts ...string) Block {
	return Block{verdict, line.Clip(line.Flatten(summary), summaryLimit), append([]string{}, artifacts...), "none"}
}

// String returns the block as it is printed. No field can add a line to it: a
// path that could is quoted as by [strconv.Quote].
func (b Block) String() string {
	var text strings.Builder
	text.WriteString("## Result\nverdict: " + line.Flatten(string(b.Verdict)) + "\nsummary: " + line.Flatten(b.Summary) + "\nartifacts:")
	if len(b.Artifacts) == 0 {
		text.WriteString(" []")
	}
	for _, path := range b.Artifacts {
		if path == "" || path[0] == '"' || line.Flatten(path) != path {
			path = strconv.Quote(path)
		}
		text.WriteString("\n  - " + path)
	}
	text.WriteString("\nnext_action: " + line.Flatten(b.NextAction) + "\n")
	return text.String()
}

var blockForm = lazy.Regexp(`(?m)^## Result\nverdict: (pass|fail)\nsummary: ?(.*)\nartifacts:( \[\]|(?:\n  - .+)+)\nnext_action: ?(.*)$`)

// Parse returns the last block in text, which may have other lines around it.
func Parse(text string) (Block, error) {
	all := blockForm().FindAllStringSubmatch(strings.ReplaceAll(text, "\r\n", "\n"), -1)
	if all == nil {
		return Block{}, errors.New(`result: no "## Result" block with a verdict, summary, artifacts and next_action`)
	}
	parts := all[len(all)-1]
	b := Block{Verdict(parts[1]), line.Flatten(parts[2]), []string{}, line.Flatten(parts[4])}
	for _, path := range strings.Split(parts[3], "\n  - ")[1:] {
		if unquoted, err := strconv.Unquote(path); err == nil && path[0] == '"' {
			path = unquoted
		}
		b.Artifacts = append(b.Artifacts, path)
	}
	return b, nil
}
