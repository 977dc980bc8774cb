package inpage

import (
	"context"
	"encoding/json"

	"github.com/browser/browser/internal/wtf8"
	"github.com/browser/browser/provider"
)

// Both ways, local storage goes as JSON inside a string: the protocols would replace half a surrogate pair.

// SaveLocalStorage reads the items of an empty document's origin, in WTF-8.
func SaveLocalStorage(ctx context.Context, document provider.Scripter) (map[string]string, error) {
	var text string
	var pairs [][2]wtf8.String
	err := callStorage(ctx, document, "saveItems()", &text)
	if err == nil {
		err = json.Unmarshal([]byte(text), &pairs)
	}
	items := map[string]string{}
	for _, pair := range pairs {
		items[string(pair[0])] = string(pair[1])
	}
	return items, err
}

// RestoreLocalStorage replaces the items of an empty document's origin.
func RestoreLocalStorage(ctx context.Context, document provider.Scripter, items map[string]string) error {
	pairs := [][2]wtf8.String{}
	for name, value := range items {
		pairs = append(pairs, [2]wtf8.String{wtf8.String(name), wtf8.String(value)})
	}
	return callStorage(ctx, document, "restoreItems("+asText(pairs)+")", new(any))
}
