package settings

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/browser/browser"
)

// A Location is written 48.2,16.37, or in a file also as latitude and longitude. The zero value is none.
type Location struct{ at *browser.Geolocation }

var errLocation = errors.New("write a location as latitude,longitude in degrees: 48.2,16.37")

// Set implements pflag.Value. An empty text is no location, so that a flag can undo the file.
func (l *Location) Set(text string) error {
	if text == "" {
		l.at = nil
		return nil
	}
	north, east, _ := strings.Cut(text, ",")
	latitude, errNorth := strconv.ParseFloat(strings.TrimSpace(north), 64)
	longitude, errEast := strconv.ParseFloat(strings.TrimSpace(east), 64)
	if errNorth != nil || errEast != nil {
		return errLocation
	}
	l.at = &browser.Geolocation{Latitude: latitude, Longitude: longitude}
	return nil
}

func (l *Location) String() string {
	if l.at == nil {
		return ""
	}
	return fmt.Sprintf("%v,%v", l.at.Latitude, l.at.Longitude)
}

// Type implements pflag.Value.
func (l *Location) Type() string { return "LAT,LON" }

// MarshalYAML implements yaml.Marshaler.
func (l *Location) MarshalYAML() (any, error) { return l.String(), nil }

// UnmarshalYAML implements the form of yaml.Unmarshaler that keeps unknown keys an error.
func (l *Location) UnmarshalYAML(decode func(any) error) error {
	var text string
	if decode(&text) == nil {
		return l.Set(text)
	}
	type location struct{ Latitude, Longitude *float64 }
	var given location
	if err := decode(&given); err != nil {
		return err
	}
	if given.Latitude == nil || given.Longitude == nil {
		return errLocation
	}
	l.at = &browser.Geolocation{Latitude: *given.Latitude, Longitude: *given.Longitude}
	return nil
}
