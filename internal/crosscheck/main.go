// Crosscheck type-checks the module for the system that its argument names, in a tenth of the time of a build.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// A listed is a package as go list tells of it.
type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
	DepOnly         bool

	checked map[string]*types.Package // all so far
}

func (l listed) Import(path string) (*types.Package, error) {
	if vendored, ok := l.ImportMap[path]; ok {
		path = vendored
	}
	return l.checked[path], nil
}

func main() {
	if err := check(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func check(system string) error {
	list := exec.Command("go", "list", "-race=false", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap,DepOnly", "./...") //nolint:noctx // it ends by itself
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), os.Stderr
	output, err := list.Output()
	set, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	// Each comes after those that it imports.
	for packages := json.NewDecoder(bytes.NewReader(output)); err == nil && packages.More(); {
		p := listed{checked: checked}
		if err = packages.Decode(&p); err == nil && checked[p.ImportPath] == nil {
			checked[p.ImportPath], err = p.check(set)
		}
	}
	return err
}

func (l listed) check(set *token.FileSet) (_ *types.Package, err error) {
	var files []*ast.File
	for _, name := range l.GoFiles {
		file, broken := parser.ParseFile(set, filepath.Join(l.Dir, name), nil, parser.SkipObjectResolution)
		files, err = append(files, file), errors.Join(err, broken)
	}
	if err != nil {
		return nil, err
	}
	return (&types.Config{Importer: l, IgnoreFuncBodies: l.DepOnly}).Check(l.ImportPath, set, files, nil)
}
