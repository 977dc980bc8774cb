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
