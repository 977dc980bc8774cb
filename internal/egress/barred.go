package egress

import (
	"sync"
	"sync/atomic"
)

// barred are the hosts of live views, at which a page could watch a session, or pass for its person.
type barred struct {
	hosts sync.Map // of Host
	any   atomic.Bool
}

// Bar keeps every page off the host and port of a URL from now on, whatever the rules allow.
func (p *Policy) Bar(address string) {
	if host, err := HostOf(address); err == nil {
		p.barred.hosts.Store(host, true)
		p.barred.any.Store(true)
	}
}

// Bars reports whether a URL is at such a host.
func (p *Policy) Bars(page string) bool {
	if !p.barred.any.Load() {
		return false
	}
	host, _ := HostOf(page) // the zero host is never barred
	_, found := p.barred.hosts.Load(host)
	return found
}
