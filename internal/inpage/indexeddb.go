package inpage

import (
	"context"
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/browser/browser/provider"
)

//go:embed page/indexeddb.js
var indexedDB string

// Databases are the IndexedDB of one origin.
type Databases struct {
	// Databases are in the form of Playwright's storage state.
	Databases []json.RawMessage
	// Omitted says in words what could not be saved.
	Omitted []string
}

// SaveDatabases reads the IndexedDB of an empty document's origin.
func SaveDatabases(ctx context.Context, document provider.Scripter) (saved Databases, err error) {
	var text string
	if err := callIndexedDB(ctx, document, "save()", &text); err != nil {
		return saved, err
	}
	err = json.Unmarshal([]byte(text), &saved)
	return saved, err
}

// RestoreDatabase makes one of [Databases.Databases] in an empty document's origin, unless one of its name is there.
func RestoreDatabase(ctx context.Context, document provider.Scripter, database json.RawMessage) (made bool, err error) {
	literal, _ := json.Marshal(string(database)) // any string has JSON
	err = callIndexedDB(ctx, document, "restore("+string(literal)+")", &made)
	return made, err
}

func callIndexedDB(ctx context.Context, document provider.Scripter, call string, result any) error {
	value, err := document.Evaluate(ctx, strings.TrimRight(indexedDB, ";\r\n")+"."+call)
	if err != nil {
		return err
	}
	return json.Unmarshal(value, result)
}
