package devtools

import (
	"context"
	"strings"
	"testing"
)

// A product is a browser that knows only its name.
type product string

func (p product) Call(_ context.Context, _ string, _, result any) error {
	return Decode([]byte(`{"product":"`+p+`"}`), result)
}

func TestAnOldBrowserIsRefusedByName(t *testing.T) {
	for name, old := range map[product]bool{
		"HeadlessChrome/134.0.6998.35": true, "Edg/99.0.1150.30": true,
		"Chrome/135.0.7049.42": false, "Edg/140.0.3485.54": false, "Other/1.0": false, "": false,
	} {
		err := CheckVersion(t.Context(), name)
		if (err != nil) != old || old && !strings.Contains(err.Error(), string(name)+", and the oldest that works is Chromium 135") {
			t.Errorf("%q: %v", name, err)
		}
	}
}
