package locator_test

import (
	"go/ast"
	"go/parser"
	"strconv"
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

func TestAPartKeepsNumbersWhole(t *testing.T) {
	for text, parts := range map[string]map[string]bool{
		"10 items":           {"0 items": false, "1": false, "10": true, " items": true, "": true},
		"10 items, 0 items":  {"0 items": true},
		"$1,250.99.":         {"$1": false, "250": false, "$1,250.": false, ".99": false, "$1,250.99": true},
		"-5 or −6, web-7":    {"5": false, "6": false, "-5": true, "7": true},
		"-$5.00, −€6, $7-$8": {"$5.00": false, "5.00": false, "€6": false, "-$5.00": true, "7": true, "$8": true},
		"2031-04-09":         {"04": true, "2031-0": false},
		"٢٥":                 {"٥": false},
	} {
		for part, want := range parts {
			if locator.Contains(text, part) != want {
				t.Errorf("%q in %q: want %v", part, text, want)
			}
		}
	}
}
