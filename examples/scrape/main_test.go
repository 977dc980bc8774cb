package main

import (
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/examples/internal/output"
)

func TestRun(t *testing.T) {
	output.OnEachProvider(t, config, func(t *testing.T, b browser.Browser) {
		output.Expect(t, func() error { return run(t.Context(), b) },
			"Chest 4: 40.50\nChest 5: 50.50\n", "Chest 12: 120.50\n2000 bids; the last is {Lot:8 Amount:1999}\n")
	})
}
