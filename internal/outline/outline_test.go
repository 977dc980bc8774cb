package outline_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/browser/browser/internal/outline"
	"github.com/browser/browser/refs"
)

var basket = []refs.Line{
	{Element: refs.Element{Role: "heading", Name: `The "Basket" [2]`, States: []string{"level=1", "covered"}}},
	{Element: refs.Element{Role: "list"}},
	{Element: refs.Element{Role: "list"}, Depth: 1},
	{Element: refs.Element{Role: "checkbox", Name: "Assam gold", States: []string{"checked"}}, Depth: 2, Ref: "e1"},
	{Element: refs.Element{Role: "textbox", Name: "Count", Value: "2, or [3]", Placeholder: "0"}, Depth: 1, Ref: "e2"},
	{Element: refs.Element{Role: "link", Name: "Pay", URL: "/pay"}, Ref: "e3"},
}

func TestAnOutlineIsFoundOrSaysWhyNot(t *testing.T) {
	for text, want := range map[string]string{
		"\r\n\t\t- list:\r\n\t\t  - checkbox /^Assam/ [checked] [disabled=false]\r\n\t\t- link -> /pay": "<nil>",
		"- list\n- textbox [value=\"2, or [3]\"]":                                                       "<nil>",
		"- link\n- heading":          "lacks the line `- heading`",
		"- list\n  - link":           "lacks the line `- link`",
		`- checkbox "Assam"`:         "lacks",
		`- checkbox [checked=false]`: "lacks",
		`- heading [level=2]`:        "lacks",
		`- link -> /pa`:              "lacks",
		`- checkbox [chekced=false]`: `"chekced" is none of`,
		`- textbox [value=2]`:        "2 is not quoted",
		`- textbox [value=]`:         "value needs a text",
		`- textbox [value=/]`:        "/ is not quoted",
		`- heading /(/`:              "missing closing",
		`- text: Basket`:             "as a snapshot does",
		" \n":                        "empty",
	} {
		parsed, err := outline.Parse(text)
		if err == nil {
			err = parsed.Find(basket)
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnyOfASnapshotsOwnLinesAreAnOutlineOfIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		text, leftOut := basket[0].String()+"\n", -1
		for _, l := range basket[1:] {
			// What was within a line that is left out must not seem to be within the one before.
			if leftOut >= 0 && l.Depth > leftOut {
				continue
			}
			if leftOut = l.Depth; random.IntN(3) > 0 {
				text, leftOut = text+l.String()+"\n", -1
			}
		}
		parsed, err := outline.Parse(text)
		if err != nil || parsed.Find(basket) != nil {
			t.Fatalf("%v, in\n%s", err, text)
		}
	}
}
