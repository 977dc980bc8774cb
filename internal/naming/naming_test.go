package naming_test

import (
	"math/rand/v2"
	"testing"

	"github.com/browser/browser/internal/naming"
)

func TestARowsNameWinsInWhateverColumnItIs(t *testing.T) {
	names := []string{"Assam", "Lot 1042", "web-1", "紅茶"}
	for seed := range uint64(100) {
		order := rand.New(rand.NewPCG(seed, 0)).Perm(7)
		rows := make([][]naming.Text, len(names))
		for i, name := range names {
			digit := string(rune('0' + i))
			cells := []naming.Text{
				{Text: name}, {Text: "#ee070" + digit}, {Text: "ORD-104" + digit}, {Text: digit}, {Text: "Japan"},
				{Role: "button", Text: "Edit " + name}, {Role: "img", Text: "icon " + name},
			}
			for column, at := range order {
				cells[at].Column = column
				rows[i] = append(rows[i], cells[at])
			}
		}
		for i, want := range names {
			if got := naming.Among(rows).Names(rows[i]); got[0] != want {
				t.Fatalf("seed %d: got %q", seed, got)
			}
		}
	}
}
