package observe

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/line"
)

const (
	// findingsShown is how many selectors a summary names for each kind of finding.
	findingsShown = 5
	// selectorLimit is how many characters of a selector it shows.
	selectorLimit = 80
)

// hasLowContrast reports whether visible text is below WCAG AA, which asks less of large text.
func hasLowContrast(m browser.Measurement) bool {
	if m.Hidden || m.Contrast.Ratio == nil {
		return false
	}
	// A style that cannot be read counts as small and light.
	size, _ := strconv.ParseFloat(strings.TrimSuffix(m.Computed["font-size"], "px"), 64)
	weight, _ := strconv.ParseFloat(m.Computed["font-weight"], 64)
	if size >= 24 || size >= 18.66 && weight >= 700 {
		return *m.Contrast.Ratio < 3
	}
	return *m.Contrast.Ratio < 4.5
}

// describeFindings returns the end of a summary, which names what is wrong, or "".
func describeFindings(all []Measurements) string {
	var overflow, clipped, faint findings
	for _, at := range all {
		for _, selector := range slices.Sorted(maps.Keys(at.Results)) {
			m, name := at.Results[selector], line.Clip(selector, selectorLimit)
			if m.OverflowsX && !m.Hidden {
				overflow.add(name, at.Width)
			}
			if m.ClippedText && !m.Hidden {
				clipped.add(name, at.Width)
			}
			if hasLowContrast(m) {
				faint.add(fmt.Sprintf("%s (%v:1)", name, *m.Contrast.Ratio), at.Width)
			}
		}
	}
	return overflow.describe("overflow") + clipped.describe("clipped text") + faint.describe("low contrast")
}

// findings are those of one kind.
type findings struct {
	subjects []string
	widths   map[string][]string
}

func (f *findings) add(subject string, width int) {
	if f.widths == nil {
		f.widths = map[string][]string{}
	}
	if f.widths[subject] == nil {
		f.subjects = append(f.subjects, subject)
	}
	f.widths[subject] = append(f.widths[subject], strconv.Itoa(width))
}

func (f *findings) describe(kind string) string {
	if len(f.subjects) == 0 {
		return ""
	}
	var parts []string
	for _, subject := range f.subjects[:min(len(f.subjects), findingsShown)] {
		parts = append(parts, subject+" at "+strings.Join(f.widths[subject], " and ")+" px")
	}
	if more := len(f.subjects) - findingsShown; more > 0 {
		parts = append(parts, "and "+strconv.Itoa(more)+" more")
	}
	return "; " + kind + ": " + strings.Join(parts, ", ")
}
