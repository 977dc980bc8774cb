package browser

import (
	"math"
	"slices"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// A Geolocation is a place on Earth, in degrees north and east.
type Geolocation struct {
	Latitude, Longitude float64
}

// locationAccuracy, in metres, is that of a phone under an open sky.
const locationAccuracy = 10

var permissionNames = []string{
	"accelerometer", "background-sync", "camera", "clipboard-read", "clipboard-write", "geolocation", "gyroscope", "idle-detection",
	"local-fonts", "magnetometer", "microphone", "midi", "midi-sysex", "notifications", "payment-handler", "persistent-storage", "screen-wake-lock",
}

// grants returns the permissions, with the one that a location implies, and that location or nil.
func (o *SessionOptions) grants() (permissions []string, at *provider.Location, err error) {
	for _, name := range o.Permissions {
		if !slices.Contains(permissionNames, name) {
			return nil, nil, fault.InvalidArgument.Errorf("the permission %.60q is none of %s", name, strings.Join(permissionNames, ", "))
		}
	}
	permissions = slices.Clone(o.Permissions)
	if g := o.Geolocation; g != nil {
		if onEarth := math.Abs(g.Latitude) <= 90 && math.Abs(g.Longitude) <= 180; !onEarth {
			return nil, nil, fault.InvalidArgument.Errorf("the geolocation %v,%v needs a latitude from -90 to 90 and a longitude from -180 to 180", g.Latitude, g.Longitude)
		}
		at = &provider.Location{Latitude: g.Latitude, Longitude: g.Longitude, Accuracy: locationAccuracy}
		permissions = append(permissions, "geolocation")
	}
	slices.Sort(permissions)
	return slices.Compact(permissions), at, nil
}
