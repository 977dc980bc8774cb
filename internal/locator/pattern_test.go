package locator_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/browser/browser/internal/locator"
)

func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"plain", "`); os.Exit(1) //", `say "hi"`, "a\\b\n", "\u202e\"", "\r\""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		expression, err := parser.ParseExpr(locator.Exact(text).GoString())
		if err != nil {
			t.Fatal(err)
		}
		if got, err := strconv.Unquote(expression.(*ast.CallExpr).Args[0].(*ast.BasicLit).Value); err != nil || got != locator.Exact(text).Words() {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	})
}

func TestAnExpressionKeepsItsMeaningInThePage(t *testing.T) {
	for _, expression := range []string{`^\d+ items?$`, `(?i)ÄB|c{2,3}`, `\bis\b.`, `[[:upper:]]\pL*\z`} {
		var sent struct{ Regexp string }
		encoded, err := json.Marshal(locator.Regexp(expression))
		if err != nil || json.Unmarshal(encoded, &sent) != nil {
			t.Fatal(err)
		}
		// But for how a code point is written, Go reads these as JavaScript does.
		translated := regexp.MustCompile(strings.ReplaceAll(sent.Regexp, `\u{`, `\x{`))
		for _, text := range []string{"3 items", "x3 item", "äb", "cc", "it is so", "this!", "Größe", "Größe!"} {
			if want := regexp.MustCompile(expression).MatchString(text); translated.MatchString(text) != want {
				t.Errorf("%s on %q: want %v", expression, text, want)
			}
		}
	}
}
