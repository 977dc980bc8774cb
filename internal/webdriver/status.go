package webdriver

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

const statusLimit = 3 * time.Second

// A status is what a server says of its room. It is zero if it says nothing.
type status struct {
	Ready *bool
	Nodes []struct { // of a Grid
		Availability string
		MaxSessions  int
		Slots        []slot
	}
}

type slot struct {
	Session    *struct{}
	Stereotype struct {
		BrowserName string
		Downloads   bool `json:"se:downloadsEnabled"`
	}
}

func (s *server) status(ctx context.Context) (now status) {
	ctx, cancel := context.WithTimeout(ctx, statusLimit)
	defer cancel()
	_ = s.call(ctx, http.MethodGet, "status", nil, &now) // a cloud need not have one
	return now
}

// slotsFor returns a Grid's slots for a browser, and whether any could be taken now.
func (s status) slotsFor(browser string) (slots []slot, free bool) {
	for _, node := range s.Nodes {
		idle := slices.DeleteFunc(slices.Clone(node.Slots), func(s slot) bool { return s.Session != nil })
		hasRoom := node.Availability == "UP" && len(node.Slots)-len(idle) < node.MaxSessions
		for _, slot := range node.Slots {
			if strings.EqualFold(slot.Stereotype.BrowserName, browser) {
				slots, free = append(slots, slot), free || hasRoom && slot.Session == nil
			}
		}
	}
	return slots, free
}

// keepsDownloads reports whether all of a Grid's nodes for a browser manage downloads.
func (s status) keepsDownloads(browser string) bool {
	slots, _ := s.slotsFor(browser)
	return len(slots) > 0 && !slices.ContainsFunc(slots, func(s slot) bool { return !s.Stereotype.Downloads })
}

// obstacle returns why a start has failed, if the status tells. A Grid's own error is the same whatever it lacks.
func (s status) obstacle(browser string) error {
	switch slots, free := s.slotsFor(browser); {
	case len(s.Nodes) > 0 && len(slots) == 0:
		return fault.LaunchFailed.Errorf("no node of the Grid has the browser %q; add one, or choose another provider", browser)
	case len(s.Nodes) > 0 && !free:
		return fmt.Errorf("%w: the Grid has no free slot for %s", provider.ErrBusy, browser)
	case len(s.Nodes) == 0 && s.Ready != nil && !*s.Ready:
		return fmt.Errorf("%w: the WebDriver server takes no further session", provider.ErrBusy)
	}
	return nil
}
