package wtf8_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/browser/browser/internal/wtf8"
)

func TestAnyStringOfJavaScriptComesBackAsItWas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []uint16{'a', '\\', 'u', 'd', '8', '"', 0, 0xfffd, 0xd7ff, 0xd800, 0xd83d, 0xdbff, 0xdc00, 0xdfff}
	for range 2000 {
		var units []uint16
		var escaped string
		for range random.IntN(8) {
			unit := alphabet[random.IntN(len(alphabet))]
			units, escaped = append(units, unit), escaped+fmt.Sprintf(`\u%04X`, unit)
		}
		var first, second wtf8.String
		if err := json.Unmarshal([]byte(`"`+escaped+`"`), &first); err != nil {
			t.Fatal(err)
		}
		written, _ := json.Marshal(first)
		if err := json.Unmarshal(written, &second); err != nil || second != first {
			t.Fatalf("%s came back from %s as %q, %v", escaped, written, second, err)
		}
		decoded := utf16.Decode(units)
		if whole := slices.Equal(utf16.Encode(decoded), units); first.HasHalf() == whole || whole && string(first) != string(decoded) {
			t.Fatalf("%s was read as %q", escaped, first)
		}
	}
}

func TestAHalfIsWrittenAsItsEscape(t *testing.T) {
	const given = `["a\ud83d\\ud83d😀\udc00",null]`
	var texts []wtf8.String
	if err := json.Unmarshal([]byte(given), &texts); err != nil {
		t.Fatal(err)
	}
	if got, _ := json.Marshal(texts); string(got) != strings.Replace(given, "null", `""`, 1) {
		t.Errorf("got %s", got)
	}
}
