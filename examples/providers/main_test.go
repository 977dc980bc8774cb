package main

import (
	"testing"

	"github.com/browser/browser/examples/internal/output"
)

func TestRun(t *testing.T) {
	output.Expect(t, func() error { return run(t.Context()) },
		`status "Found: Jasmine"`, "The same on both: true")
}
