package main

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/examples/internal/output"
)

func TestRender(t *testing.T) {
	output.OnEachProvider(t, config, func(t *testing.T, b browser.Browser) {
		pdf, err := render(t.Context(), b, sample())
		if err != nil {
			t.Fatal(err)
		}
		reader := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
		reader.Stdin = bytes.NewReader(pdf)
		text, err := reader.Output()
		wanted := []string{"For Tea & Co. <Wholesale>", "Chest 50", "2612.50"}
		if !strings.HasSuffix(t.Name(), "firefox") {
			wanted = append(wanted, "Page 2 of 2")
		}
		for _, want := range wanted {
			if !strings.Contains(string(text), want) {
				t.Errorf("no %q in %s (%v)", want, text, err)
			}
		}
	})
}
