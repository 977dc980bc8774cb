package main

import (
	"testing"

	"github.com/browser/browser/examples/internal/output"
)

func TestRun(t *testing.T) {
	output.Expect(t, func() error { return run(t.Context()) },
		`status "Ordered: Sencha for Table 4, gift-wrapped"`)
}
