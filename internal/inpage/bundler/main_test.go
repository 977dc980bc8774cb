package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestBundlesAreFresh(t *testing.T) {
	for _, b := range bundles {
		want, err := b.build("..")
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Join("..", b.path))
		if err != nil {
			t.Fatal(err)
		}
		if string(got) != want {
			t.Errorf("%s is stale; run: go generate ./internal/inpage", b.path)
		}
	}
}

func TestNothingElseLinksEsbuild(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}\t{{.Deps}}", "./...")
	list.Dir = "../../.."
	packages, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(packages)) {
		dir, deps, _ := strings.Cut(line, "\t")
		if links := strings.Contains(deps, "evanw/esbuild"); links != (filepath.Base(dir) == "bundler") {
			t.Errorf("%s links esbuild: %t", dir, links)
		}
	}
}
