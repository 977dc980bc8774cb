package drive

import (
	"slices"
	"strings"
	"sync"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/provider"
)

// A guestList holds the hosts that pages of another host have sent requests to,
// whose cookies a browser may keep in partitions. It is safe for concurrent use.
type guestList struct{ hosts sync.Map }

func (g *guestList) add(request, page string) {
	to, _ := egress.HostOf(request) // a URL without a host has no cookies
	if from, _ := egress.HostOf(page); to.Name != from.Name {
		g.hosts.Store(to.Name, true)
	}
}

// MayLackPartitions reports whether cookies that the provider has saved may have been in partitions that it cannot tell.
func (w *Window) MayLackPartitions(cookies []provider.Cookie) bool {
	for host := range w.events.guests.hosts.Range {
		if slices.ContainsFunc(cookies, func(c provider.Cookie) bool {
			return strings.HasSuffix("."+host.(string), "."+strings.TrimPrefix(c.Domain, "."))
		}) {
			return true
		}
	}
	return false
}
