package secrets

import (
	"cmp"
	"strings"
)

// shortestPiece is how many bytes of a value give it away beside a cut. Hiding
// fewer would let a model that can write to a page guess a value letter by letter.
const shortestPiece = 16

const cutMark = "…"

// maskCuts hides what is left of a value on either side of a cut, as the browser makes in a long logged string.
func maskCuts(text string, needles []*needle) string {
	parts := strings.Split(text, cutMark)
	for i := 1; i < len(parts); i++ {
		for _, needle := range needles {
			value := needle.value
			for n := min(len(value), len(parts[i-1])); n >= shortestPiece; n-- {
				if before, ok := strings.CutSuffix(parts[i-1], value[:n]); ok {
					parts[i-1] = before + needle.placeholder
					break
				}
			}
			for n := min(len(value), len(parts[i])); n >= shortestPiece; n-- {
				if after, ok := strings.CutPrefix(parts[i], value[len(value)-n:]); ok {
					parts[i] = needle.placeholder + after
					break
				}
			}
		}
	}
	return strings.Join(parts, cutMark)
}

// MaskWords returns words that were taken from a text, with a placeholder for each that was a part of a secret there.
func (v *Vault) MaskWords(words []string, text string) []string {
	masked := v.Mask(text)
	if masked == text {
		return words
	}
	safe := make([]string, len(words))
	for i, word := range words {
		if safe[i] = word; !strings.Contains(masked, word) {
			safe[i] = cmp.Or(placeholder.FindString(masked), Hidden)
		}
	}
	return safe
}
