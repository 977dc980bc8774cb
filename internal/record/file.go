package record

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/browser/browser/internal/files"
)

// sealForm is a recording's first line. The sum tells whether anybody has changed the rest.
const sealForm = "// Recorded from a browser session. Once edited, it is no longer written to (%08x).\n\n"

const module = "github.com/browser/browser"

// A file is a recording, whole after every write.
type file struct {
	path, packageName, testName string
	earlier                     string // the tests of earlier sessions
	written                     []byte // what the file must still hold; nil if there must be none
}

func openFile(path string) (f *file, err error) {
	f = &file{}
	if f.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o750); err != nil {
		return nil, err
	}
	if f.written, err = readIfThere(f.path); err != nil {
		return nil, err
	}
	if f.written != nil {
		_, source, _ := bytes.Cut(f.written, []byte("\n\n"))
		if !bytes.Equal(sealed(source), f.written) {
			return nil, fmt.Errorf("%s exists, and is no recording or has been edited; name another file", path)
		}
		f.earlier = string(source[bytes.Index(source, []byte("\nfunc "))+1:]) + "\n"
	}
	f.packageName = packageOf(filepath.Dir(f.path))
	name := "Test" + identifier(strings.TrimSuffix(filepath.Base(path), "_test.go"), unicode.ToUpper)
	for n := 2; f.testName == "" || strings.Contains("\n"+f.earlier, "\nfunc "+f.testName+"("); n++ {
		if f.testName = name; n > 2 {
			f.testName += fmt.Sprint(n - 1)
		}
	}
	return f, nil
}

// readIfThere returns the file with the line ends that it was written with: Git may have changed them.
func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return append([]byte{}, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))...), err
}

func sealed(source []byte) []byte {
	return append(fmt.Appendf(nil, sealForm, crc32.ChecksumIEEE(source)), source...)
}

// packageOf returns the package for an external test in a folder.
func packageOf(dir string) string {
	entries, _ := os.ReadDir(dir) // then it is named after the folder
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") {
			continue
		}
		if parsed, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.PackageClauseOnly); err == nil {
			return strings.TrimSuffix(parsed.Name.Name, "_test") + "_test"
		}
	}
	name := strings.TrimLeftFunc(strings.ToLower(identifier(filepath.Base(dir), unicode.ToLower)), unicode.IsDigit)
	return cmp.Or(name, "recorded") + "_test"
}

// identifier joins the words of a name, each with its first letter changed.
func identifier(name string, first func(rune) rune) (joined string) {
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !isWordPart(r) }) {
		runes := []rune(word)
		joined += string(first(runes[0])) + string(runes[1:])
	}
	return joined
}

func (f *file) write(body []string) error {
	if len(body) == 1 { // a variable must be used
		body = []string{strings.TrimPrefix(body[0], "page := ")}
	}
	tests := fmt.Sprintf("%sfunc %s(t *testing.T) {\n%s\n}\n", f.earlier, f.testName, strings.Join(body, "\n"))
	imports, err := importsOf(tests)
	if err != nil {
		return err
	}
	source, err := format.Source(fmt.Appendf(nil, "package %s\n\nimport (\n%s)\n\n%s", f.packageName, imports, tests))
	if err != nil {
		return err
	}
	if now, err := readIfThere(f.path); err != nil || now != nil && (f.written == nil || !bytes.Equal(now, f.written)) {
		return errors.Join(err, fmt.Errorf("%s has been changed by someone else, and is left as it is", f.path))
	}
	if err := files.Replace(f.path, sealed(source)); err != nil {
		return err
	}
	f.written = sealed(source)
	return nil
}

// importsOf reads the code, since a page's text in it may look like anything.
func importsOf(tests string) (string, error) {
	parsed, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+tests, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	used := map[string]bool{}
	for node := range ast.Preorder(parsed) {
		if name, ok := node.(*ast.Ident); ok {
			used[name.Name] = true
		}
	}
	imports := `"testing"` + "\n\n" + `"` + module + `/browsertest"` + "\n"
	if used["os"] {
		imports = `"os"` + "\n" + imports
	}
	if used["browser"] {
		imports += `"` + module + `"` + "\n"
	}
	return imports, nil
}
