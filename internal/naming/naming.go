// Package naming picks, among the texts of a row, what a person would call it.
package naming

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/browser/browser/internal/lazy"
)

var (
	colour = lazy.Regexp(`(?i)^#([\da-f]{3}|[\da-f]{6,8})$|^(rgb|hsl)a?\(`)
	// serial matches a hash, and a word with a long number in it.
	serial = lazy.Regexp(`(?i)^[\da-f-]{6,}$|\d.*\d.*\d`)
)

// IsCode reports whether a text has no plain word, as a number, an ID and a colour code have none.
func IsCode(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return hasLetter(word) && !colour().MatchString(word) && !serial().MatchString(word)
	})
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) }

// Plainest returns a name without a colour code that stands before or after it. One of digits alone may be a number, as in "Order #102".
func Plainest(text string) string {
	plain := strings.TrimSpace(text)
	for _, word := range strings.Fields(text) {
		if strings.HasPrefix(word, "#") && hasLetter(word) && colour().MatchString(word) {
			plain = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(plain, word), word))
		}
	}
	return cmp.Or(plain, text)
}

// A Text is the name of an element in a row.
type Text struct {
	Role, Text string
	Column     int
}

// canName leaves out what says only what can be done in the row.
func (t Text) canName() bool {
	return t.Text != "" && !slices.Contains([]string{"button", "checkbox", "combobox", "option", "radio", "spinbutton", "switch", "textbox"}, t.Role)
}

// Rows are those of one table or list.
type Rows struct {
	rowsWith map[string]int
	repeats  map[int]bool // by column
}

// Among compares some rows.
func Among(rows [][]Text) Rows {
	all, seen := Rows{map[string]int{}, map[int]bool{}}, map[Text]bool{}
	for _, row := range rows {
		counted, firstOf := map[string]bool{}, map[int]bool{}
		for _, t := range row {
			if !t.canName() {
				continue
			}
			if !counted[t.Text] {
				counted[t.Text] = true
				all.rowsWith[t.Text]++
			}
			if !firstOf[t.Column] {
				all.repeats[t.Column] = all.repeats[t.Column] || seen[t]
				firstOf[t.Column], seen[t] = true, true
			}
		}
	}
	return all
}

// Names returns the texts of one of the rows, the likeliest name first: what no other row
// has, words before codes, texts before pictures, a column in which all rows differ, and then from the left.
func (all Rows) Names(row []Text) (names []string) {
	unfitness := func(t Text) (sum int) {
		for _, flaw := range []bool{all.rowsWith[t.Text] > 1, IsCode(t.Text), t.Role == "img", all.repeats[t.Column]} {
			if sum *= 2; flaw {
				sum++
			}
		}
		return sum
	}
	for _, t := range slices.SortedStableFunc(slices.Values(row), func(a, b Text) int { return cmp.Compare(unfitness(a), unfitness(b)) }) {
		if t.canName() && !slices.Contains(names, t.Text) {
			names = append(names, t.Text)
		}
	}
	return names
}
