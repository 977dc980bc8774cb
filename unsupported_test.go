package browser_test

import (
	"encoding/json"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/provider/fake"
)

func TestAnOptionThatAProviderLacksIsRefused(t *testing.T) {
	b := testbrowser.Open(t, &fake.Provider{}, browser.Config{})
	stored := browser.OriginState{Origin: "http://127.0.0.1", IndexedDB: []json.RawMessage{[]byte(`{"name": "app", "version": 1}`)}}
	for gap, opts := range map[provider.Gap]*browser.SessionOptions{
		provider.Permissions: {Permissions: []string{"camera"}},
		provider.Locations:   {Geolocation: &browser.Geolocation{}},
		provider.IndexedDB:   {State: &browser.State{Origins: []browser.OriginState{stored}}},
	} {
		_, err := b.Session(t.Context(), string(gap), opts)
		wantError(t, err, browser.ErrUnsupported, string(gap))
	}
}
