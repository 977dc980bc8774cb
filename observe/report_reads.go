package observe

import (
	"fmt"
	"math"
	"strconv"

	"github.com/browser/browser"
)

// A readReport is one selector of an interaction, arranged for the page.
type readReport struct {
	Selector             string
	Before, After        browser.Measurement
	Changed, TextChanged bool
	// Others are the changes that the row of texts does not show.
	Others []Change
}

func readsOf(interaction Interaction) []readReport {
	var reads []readReport
	changes := changesBetween(interaction.Before, interaction.After)
	for _, selector := range keysOf(interaction.Before, interaction.After) {
		read := readReport{Selector: selector, Before: interaction.Before[selector], After: interaction.After[selector]}
		for _, change := range changes {
			if change.Selector != selector {
				continue
			}
			read.Changed = true
			switch change.Field {
			case "text", "holds_text", "found", "hidden":
				read.TextChanged = true
			default:
				read.Others = append(read.Others, change)
			}
		}
		reads = append(reads, read)
	}
	return reads
}

// shown returns a value of a reading as a person would write it.
func shown(value any) string {
	switch v := value.(type) {
	case nil:
		return "none"
	case float64:
		return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64)
	case string:
		if v == "" {
			return "empty"
		}
	}
	return fmt.Sprint(value)
}
