package browser_test

import (
	"math"
	"testing"

	"github.com/browser/browser"
)

func TestWrongPermissionsAndLocationsSayWhatIsRight(t *testing.T) {
	wantError(t, (&browser.SessionOptions{Permissions: []string{"webcam"}}).Validate(), browser.ErrInvalidArgument, `"webcam"`, "camera")
	for _, at := range []browser.Geolocation{{Latitude: 90.1}, {Longitude: -181}, {Latitude: math.NaN()}} {
		wantError(t, (&browser.SessionOptions{Geolocation: &at}).Validate(), browser.ErrInvalidArgument, "-90 to 90")
	}
}
