package record

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"
)

const module = "github.com/browser/browser"

// A snippet is formatted code, and the packages that it needs beside testing and browsertest.
type snippet struct {
	code                string
	usesOS, usesBrowser bool
}

// snippetOf reads declarations, since a page's text in them may look like anything.
func snippetOf(declarations string) (s snippet, err error) {
	const head = "package p\n\n"
	positions := token.NewFileSet()
	parsed, err := parser.ParseFile(positions, "", head+declarations, parser.SkipObjectResolution)
	if err != nil {
		return s, err
	}
	for node := range ast.Preorder(parsed) {
		if name, ok := node.(*ast.Ident); ok {
			s.usesOS, s.usesBrowser = s.usesOS || name.Name == "os", s.usesBrowser || name.Name == "browser"
		}
	}
	var formatted strings.Builder
	err = format.Node(&formatted, positions, parsed)
	_, s.code, _ = strings.Cut(formatted.String(), head)
	return s, err
}

// A source makes the Go of a recording. It formats each line once, so that a step costs no more in a long test.
type source struct {
	packageName, testName string
	earlier               snippet // the tests of earlier sessions
	lines                 map[string]snippet
}

func (s *source) line(statement string) (line snippet, err error) {
	line, known := s.lines[statement]
	if known || statement == "" {
		return line, nil
	}
	const opening, closing = "func _() {\n", "\n}\n"
	if line, err = snippetOf(opening + statement + closing); err == nil {
		line.code = strings.TrimSuffix(strings.TrimPrefix(line.code, opening), closing)
		s.lines[statement] = line
	}
	return line, err
}

// with returns the whole file, with a body for the session's own test.
func (s *source) with(body []string) ([]byte, error) {
	if len(body) == 1 { // a variable must be used
		body = []string{strings.TrimPrefix(body[0], "page := ")}
	}
	var test bytes.Buffer
	usesOS, usesBrowser := s.earlier.usesOS, s.earlier.usesBrowser
	for _, statement := range body {
		line, err := s.line(statement)
		if err != nil {
			return nil, err
		}
		test.WriteString(line.code)
		test.WriteByte('\n')
		usesOS, usesBrowser = usesOS || line.usesOS, usesBrowser || line.usesBrowser
	}
	imports := "\t\"testing\"\n\n"
	if usesOS {
		imports = "\t\"os\"\n" + imports
	}
	if usesBrowser {
		imports += "\t\"" + module + "\"\n"
	}
	imports += "\t\"" + module + "/browsertest\"\n"
	earlier := s.earlier.code
	if earlier != "" {
		earlier += "\n"
	}
	return fmt.Appendf(nil, "package %s\n\nimport (\n%s)\n\n%sfunc %s(t *testing.T) {\n%s}\n", s.packageName, imports, earlier, s.testName, &test), nil
}
