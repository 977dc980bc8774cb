package inpage

import (
	"context"
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/browser/browser/provider"
)

//go:embed page/storage.js
var storage string

// Databases are the IndexedDB of one origin.
type Databases struct {
	// Databases are in the form of Playwright's storage state.
	Databases []json.RawMessage
	Omitted   []Omission
}

// An Omission is a database, or a part of one, that could not be saved.
type Omission struct {
	What, Why string // in words; the second may be empty
	// Kept says that the earlier copy stands in for it.
	Kept bool
}

// SaveDatabases reads the IndexedDB of an empty document's origin. What it cannot read it takes from earlier copies.
func SaveDatabases(ctx context.Context, document provider.Scripter, earlier []json.RawMessage) (saved Databases, err error) {
	var text string
	if err := callStorage(ctx, document, "save("+asText(earlier)+")", &text); err != nil {
		return saved, err
	}
	err = json.Unmarshal([]byte(text), &saved)
	return saved, err
}

// RestoreDatabase makes one of [Databases.Databases] in an empty document's origin, unless one of its name is there.
func RestoreDatabase(ctx context.Context, document provider.Scripter, database json.RawMessage) (made bool, err error) {
	err = callStorage(ctx, document, "restore("+asText(database)+")", &made)
	return made, err
}

// asText returns the literal of a string that holds a value's JSON.
func asText(value any) string {
	data, _ := json.Marshal(value)           // plain data
	literal, _ := json.Marshal(string(data)) // any string has JSON
	return string(literal)
}

func callStorage(ctx context.Context, document provider.Scripter, call string, result any) error {
	value, err := document.Evaluate(ctx, strings.TrimRight(storage, ";\r\n")+"."+call)
	if err != nil {
		return err
	}
	return json.Unmarshal(value, result)
}
