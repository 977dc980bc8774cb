package secrets

import (
	"encoding/json"
	"regexp"
)

var jsonAtom = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)

// MaskJSON masks the strings, keys and numbers of a JSON value, and keeps it valid.
func (v *Vault) MaskJSON(data json.RawMessage) json.RawMessage {
	if len(v.needles()) == 0 {
		return data
	}
	return jsonAtom.ReplaceAllFunc(data, func(atom []byte) []byte {
		text := string(atom)
		_ = json.Unmarshal(atom, &text) // a number stays as it is
		masked := v.Mask(text)
		if masked == text {
			return atom
		}
		quoted, _ := json.Marshal(masked)
		return quoted
	})
}
