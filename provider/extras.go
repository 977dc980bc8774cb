package provider

import "context"

// This file has the optional interfaces for storage, permissions, printing and the content of requests.

// More gaps.
const (
	IndexedDB      Gap = "save and restore IndexedDB"
	Permissions    Gap = "grant permissions"
	Locations      Gap = "set a location"
	Printing       Gap = "print a page as PDF"
	RequestContent Gap = "show the headers and bodies of requests"
)

// An OriginVisitor is a [Context] without the gap [IndexedDB].
type OriginVisitor interface {
	// VisitOrigins calls visit with an empty top-level document of each origin in turn, until
	// it fails. No event tells of that document, and no server or service worker is asked for it.
	VisitOrigins(ctx context.Context, origins []string, visit func(origin string, document Scripter) error) error
}

// A Granter is a [Context] without the gap [Permissions].
type Granter interface {
	// Grant gives every origin permissions, named as in the Permissions API, or "midi-sysex".
	// It is called at most once, before the first page opens.
	Grant(ctx context.Context, permissions []string) error
}

// A LocationSetter is a [Context] without the gap [Locations].
type LocationSetter interface {
	// SetLocation sets what the Geolocation API reports. It is called at most once, before the first page opens.
	SetLocation(ctx context.Context, at Location) error
}

// A Location is a place on Earth.
type Location struct {
	Latitude, Longitude float64 // in degrees
	Accuracy            float64 // in metres
}

// A Printer is a [Page] without the gap [Printing].
type Printer interface {
	// PDF prints the document with its backgrounds, on the paper that its CSS asks for, or else on Letter.
	PDF(ctx context.Context) ([]byte, error)
}

// Content is the event of a provider without the gap [RequestContent]. One
// follows each [RequestStarted], and one each [RequestAnswered].
type Content struct {
	ID       string
	Response bool
	// Headers may lack those that the browser's network layer handles, such as cookies.
	Headers map[string]string
	// Body fails if the browser has not kept the body. It is nil if there is none. For a
	// response it is called only after [RequestEnded]. Hundreds are kept, so it must hold little memory.
	Body func(ctx context.Context) ([]byte, error)
}

func (Content) detail() {}
