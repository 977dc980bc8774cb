package firefox

import (
	"encoding/json"
	"strings"
)

// A remoteValue is the protocol's form of a JavaScript value.
type remoteValue struct {
	Type, Handle, SharedID string
	Value                  json.RawMessage
}

func (v remoteValue) text() (text string) {
	_ = json.Unmarshal(v.Value, &text) // else it is no string
	return text
}

func (v remoteValue) items() (items []remoteValue) {
	_ = json.Unmarshal(v.Value, &items) // else it is no array
	return items
}

// details are what the protocol tells of a node or a window.
type details struct {
	Context, Mode, LocalName string
	ShadowRoot               *remoteValue
}

func (v remoteValue) details() (d details) {
	_ = json.Unmarshal(v.Value, &d) // else it is neither
	return d
}

// preview writes a logged value as the other providers do, and what is in it if deep.
func (v remoteValue) preview(deep bool) string {
	var parts []string
	switch {
	case v.Type == "string", v.Type == "date", v.Type == "bigint":
		return v.text()
	case v.Type == "number", v.Type == "boolean":
		return strings.Trim(string(v.Value), `"`)
	case v.Type == "node":
		return v.details().LocalName
	case v.Type == "array" && deep:
		for _, item := range v.items() {
			parts = append(parts, item.preview(false))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Type == "object" && deep:
		var entries [][2]json.RawMessage
		_ = json.Unmarshal(v.Value, &entries)
		for _, entry := range entries {
			var value remoteValue
			_ = json.Unmarshal(entry[1], &value)
			parts = append(parts, remoteValue{Value: entry[0]}.text()+": "+value.preview(false))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case v.Type == "object":
		return "Object"
	}
	return v.Type
}
