package record

import (
	"bytes"
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// sealForm is a recording's first line. The sum tells whether anybody has changed the rest.
const sealForm = "// Recorded from a browser session. Once edited, it is no longer written to (%08x).\n\n"

// A file is that of a test.
type file struct {
	source
	*held
}

func openFile(path string) (f *file, err error) {
	f = &file{source: source{lines: map[string]snippet{}}}
	if f.held, err = hold(path); err != nil {
		return nil, err
	}
	if f.written != nil {
		_, code, _ := bytes.Cut(f.written, []byte("\n\n"))
		if !bytes.Equal(sealed(code), f.written) {
			return nil, fmt.Errorf("%s exists, and is no recording or has been edited; name another file", path)
		}
		if f.earlier, err = snippetOf(string(code[bytes.Index(code, []byte("\nfunc "))+1:])); err != nil {
			return nil, err
		}
	}
	f.packageName = packageOf(filepath.Dir(f.path))
	name := "Test" + identifier(strings.TrimSuffix(filepath.Base(path), "_test.go"), unicode.ToUpper)
	for n := 2; f.testName == "" || strings.Contains("\n"+f.earlier.code, "\nfunc "+f.testName+"("); n++ {
		if f.testName = name; n > 2 {
			f.testName += fmt.Sprint(n - 1)
		}
	}
	return f, nil
}

func sealed(code []byte) []byte {
	return append(fmt.Appendf(nil, sealForm, crc32.ChecksumIEEE(code)), code...)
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
	code, err := f.with(body)
	if err != nil {
		return err
	}
	return f.replace(sealed(code))
}
