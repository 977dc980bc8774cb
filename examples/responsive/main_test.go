package main

import (
	"testing"

	"github.com/browser/browser/examples/internal/output"
)

func TestRun(t *testing.T) {
	output.Expect(t, func() error { return run(t.Context(), t.TempDir()) },
		"360 px: side by side false, sideways overflow false, button contrast 7.", "720 px: side by side true", "reported 6 artifacts of 1 page")
}
