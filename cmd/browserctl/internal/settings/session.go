package settings

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// This file carries settings from a command to the process that holds its session.

// Given returns, by key, the settings that a flag or the file has set. Each value
// is YAML, the same whichever way it came and from whichever working folder.
// Headers and proxy may hold credentials.
func (s *Settings) Given() map[string]string {
	values := map[string]string{}
	for _, row := range s.table() {
		if s.given[row.key] {
			values[row.key] = row.text()
		}
	}
	return values
}

func (row setting) text() string {
	value := row.field
	if row.path != notPath {
		value = row.absolute()
	}
	text, _ := yaml.Marshal(value) // what YAML can set, it can write
	return strings.TrimSuffix(string(text), "\n")
}

func (row setting) absolute() any {
	abs := func(path string) string {
		if full, err := filepath.Abs(path); err == nil && path != "" && (row.path != program || filepath.Base(path) != path) {
			return full
		}
		return path
	}
	paths, isList := row.field.(*[]string)
	if !isList {
		return abs(*row.field.(*string))
	}
	all := []string{}
	for _, path := range *paths {
		all = append(all, abs(path))
	}
	return all
}

// ForShell returns the settings of a shell session that was started with given.
func ForShell(given map[string]string) (*Settings, error) {
	s := Default()
	s.config.Diff, s.config.IdleTimeout = true, 30*time.Minute
	for _, row := range s.table() {
		if text, ok := given[row.key]; ok && row.group != mcpGroup {
			if err := yaml.Unmarshal([]byte(text), row.field); err != nil {
				return nil, fmt.Errorf("%s: %w", row.key, err)
			}
			s.given[row.key] = true
		}
	}
	return s, nil
}

// Differing returns the flags of the given settings that have another value in s.
func (s *Settings) Differing(given map[string]string) (flags []string) {
	for _, row := range s.table() {
		if text, ok := given[row.key]; ok && row.group != mcpGroup && text != row.text() {
			flags = append(flags, "--"+row.flagName())
		}
	}
	return flags
}
