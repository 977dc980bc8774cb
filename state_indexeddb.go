package browser

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

// databases returns the IndexedDB part of a state, which may be nil.
func (s *State) databases() (drive.Databases, error) {
	if s == nil {
		return drive.Databases{}, nil
	}
	all := drive.Databases{ByOrigin: map[string][]json.RawMessage{}, Omitted: slices.Clone(s.Omitted)}
	for _, entry := range s.Origins {
		for i, database := range entry.IndexedDB {
			var about struct {
				Name    *string
				Version uint64
			}
			origin, ok := originOf(entry.Origin)
			if !ok || json.Unmarshal(database, &about) != nil || about.Name == nil || about.Version == 0 {
				return all, fault.InvalidArgument.Errorf("IndexedDB %d of %q in the login state needs an http(s) origin, a name and a version from 1", i+1, entry.Origin)
			}
			all.ByOrigin[origin] = append(all.ByOrigin[origin], slices.Clone(database))
		}
	}
	return all, nil
}

// unrestorable names the parts of a state file that a [State] has no place for, such as Playwright's opfs and credentials.
func unrestorable(data []byte) (parts []string) {
	others := func(object map[string]json.RawMessage, of string, known ...string) {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			var value any
			if slices.Contains(known, key) || json.Unmarshal(object[key], &value) != nil {
				continue
			}
			if list, isList := value.([]any); value != nil && (!isList || len(list) > 0) {
				parts = append(parts, fmt.Sprintf("the %s of %s", key, of))
			}
		}
	}
	// The caller has decoded both shapes.
	var file map[string]json.RawMessage
	var origins []map[string]json.RawMessage
	_ = json.Unmarshal(data, &file)
	_ = json.Unmarshal(file["origins"], &origins)
	others(file, "its file", "cookies", "origins", "omitted")
	for _, entry := range origins {
		var origin string
		_ = json.Unmarshal(entry["origin"], &origin)
		others(entry, origin, "origin", "localStorage", "indexedDB")
	}
	return parts
}
