// Package wtf8 carries JavaScript's strings through Go and JSON. They may have half a surrogate
// pair, which UTF-8 cannot hold and package json replaces. WTF-8 encodes it like any character.
package wtf8

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/browser/browser/internal/lazy"
)

// escapes matches each escape of a JSON string, and a whole pair as one. Its group is the number of a lone half.
var escapes = lazy.Regexp(`(?i)\\ud[89ab]..\\ud[c-f]..|\\u(d[89a-f]..)|\\.`)

// A String is WTF-8, and in JSON has an escape for each half of a pair.
type String string

// HasHalf reports whether s has half a surrogate pair.
func (s String) HasHalf() bool { return s.nextHalf() >= 0 }

func (s String) nextHalf() int {
	for i := range len(s) - 2 {
		if s[i] == 0xed && s[i+1]&0xe0 == 0xa0 && s[i+2]&0xc0 == 0x80 {
			return i
		}
	}
	return -1
}

// MarshalJSON implements [json.Marshaler].
func (s String) MarshalJSON() ([]byte, error) {
	data := []byte{'"'}
	appendWhole := func(text String) {
		quoted, _ := json.Marshal(string(text)) // any string has JSON
		data = append(data, quoted[1:len(quoted)-1]...)
	}
	for at := s.nextHalf(); at >= 0; at = s.nextHalf() {
		appendWhole(s[:at])
		data = fmt.Appendf(data, `\u%04x`, 0xd000|int(s[at+1]&0x3f)<<6|int(s[at+2]&0x3f))
		s = s[at+3:]
	}
	appendWhole(s)
	return append(data, '"'), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *String) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*string)(s)); err != nil || data[0] != '"' {
		return err
	}
	var text []byte
	appendWhole := func(escaped []byte) {
		var part string
		_ = json.Unmarshal(fmt.Appendf(nil, `"%s"`, escaped), &part) // a part of what has been decoded
		text = append(text, part...)
	}
	from := 1
	for _, at := range escapes().FindAllSubmatchIndex(data, -1) {
		if at[2] < 0 {
			continue
		}
		appendWhole(data[from:at[0]])
		half, _ := strconv.ParseUint(string(data[at[2]:at[3]]), 16, 16)
		text, from = append(text, 0xed, 0x80|byte(half>>6&0x3f), 0x80|byte(half&0x3f)), at[1]
	}
	appendWhole(data[from : len(data)-1])
	*s = String(text)
	return nil
}
