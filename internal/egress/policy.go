// Package egress decides where a browser may connect, and enforces that with
// a proxy for each context. Interception inside the browser misses WebSockets
// and prefetches; a proxy sees them all.
package egress

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/fault"
)

// Rules are a policy as its user wrote it.
type Rules struct {
	Allowed, Resources []string
	DenyPrivate        bool
	Upstream           string
	// Environment makes the proxy variables apply, unless Upstream or DenyPrivate is set.
	Environment bool
}

// A Policy is a checked set of rules.
type Policy struct {
	// Resolve and Dial reach the network, and Roots, if not nil, are trusted in
	// place of the system's for an https upstream. Tests replace them.
	Roots   *x509.CertPool
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)

	pages       Domains // empty allows any
	resources   Domains
	anyResource bool
	denyPrivate bool
	upstream    *url.URL // that of the rules
	route       route
	barred      barred
}

// New checks rules. The error has a code and names the setting.
func New(rules Rules) (*Policy, error) {
	p := &Policy{
		Resolve: net.DefaultResolver.LookupNetIP, Dial: (&net.Dialer{Timeout: 30 * time.Second}).DialContext,
		denyPrivate: rules.DenyPrivate,
	}
	var err error
	if p.pages, err = ParseDomains(rules.Allowed); err != nil {
		return nil, fault.InvalidArgument.Errorf("AllowedDomains: %w", err)
	}
	named := slices.DeleteFunc(slices.Clone(rules.Resources), func(entry string) bool { return strings.TrimSpace(entry) == "*" })
	p.anyResource = len(p.pages) == 0 || len(named) < len(rules.Resources)
	if p.resources, err = ParseDomains(named); err != nil {
		return nil, fault.InvalidArgument.Errorf("ResourceDomains: %w", err)
	}
	p.route = func(*url.URL) (*url.URL, error) { return p.upstream, nil }
	if rules.Upstream == "" {
		// An address can be checked only by whoever dials it.
		if rules.Environment && !p.denyPrivate {
			p.route = environmentRoute()
		}
		return p, nil
	}
	p.upstream, err = url.Parse(rules.Upstream)
	if err != nil || p.upstream.Port() == "" || !slices.Contains([]string{"http", "https", "socks5"}, p.upstream.Scheme) {
		return nil, fault.InvalidArgument.Errorf("Proxy must be an http, https or socks5 URL with a port, such as http://proxy.example:3128")
	}
	if p.denyPrivate {
		return nil, fault.PolicyUnenforceable.Errorf("DenyPrivateAddresses cannot be checked behind Proxy, which does the dialling; set that rule on the proxy instead")
	}
	return p, nil
}

// LimitsPages reports whether some hosts may not be opened in a tab.
func (p *Policy) LimitsPages() bool { return len(p.pages) > 0 }

// NeedsProxy reports whether the policy concerns more than what a tab may open.
func (p *Policy) NeedsProxy() bool { return !p.anyResource || p.denyPrivate || p.upstream != nil }

// CheckPage returns an error with a code unless a tab may open the URL.
func (p *Policy) CheckPage(page string) error {
	if !authority().MatchString(page) {
		return fault.URLNotAllowed.Errorf("%q: only URLs that start with http:// or https:// can be opened", address.WithoutPassword(page))
	}
	host, err := HostOf(page)
	switch {
	case err != nil && p.LimitsPages():
		return fault.URLNotAllowed.Errorf("%q: %w", page, err)
	case err != nil:
		return fault.InvalidArgument.Errorf("the host of %q: %w", page, err)
	case p.Bars(page):
		return fault.URLNotAllowed.Errorf("%s serves the live view, which is for a person's own browser", host)
	case p.LimitsPages() && !p.pages.Covers(host):
		return fault.URLNotAllowed.Errorf("%s is not in AllowedDomains; stay on %s", host, p.allowed())
	}
	return nil
}

func (p *Policy) allowed() string {
	var names []string
	for _, host := range p.pages[:min(len(p.pages), 10)] {
		names = append(names, host.String())
	}
	return strings.Join(names, ", ")
}

// A Blocked error says why the proxy refused a connection.
type Blocked string

func (b Blocked) Error() string { return string(b) }

func (p *Policy) checkResource(host Host) error {
	if p.anyResource || p.pages.Covers(host) || p.resources.Covers(host) {
		return nil
	}
	return Blocked("it is not in AllowedDomains or ResourceDomains")
}

// connect dials a host directly. It dials the very address that it has checked,
// so a name cannot resolve to one address for the check and another for the call.
func (p *Policy) connect(ctx context.Context, network, address string) (net.Conn, error) {
	if !p.denyPrivate {
		return p.Dial(ctx, network, withLoopback(address))
	}
	name, port, err := net.SplitHostPort(withLoopback(address))
	if err != nil {
		return nil, err
	}
	literal, err := netip.ParseAddr(name)
	addresses := []netip.Addr{literal}
	if err != nil {
		if addresses, err = p.Resolve(ctx, "ip", name); err != nil {
			return nil, err
		}
	}
	err = errors.New("the name has no address")
	for _, ip := range addresses {
		if isPrivate(ip) {
			return nil, Blocked(fmt.Sprintf("its address %s is private, and DenyPrivateAddresses is on", ip.Unmap()))
		}
	}
	for _, ip := range addresses {
		var conn net.Conn
		if conn, err = p.Dial(ctx, network, net.JoinHostPort(ip.Unmap().String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

// withLoopback makes "app.localhost" this machine, as it is to a browser.
func withLoopback(address string) string {
	name, port, _ := net.SplitHostPort(address)
	if strings.HasSuffix("."+strings.TrimSuffix(name, "."), ".localhost") {
		return net.JoinHostPort("localhost", port)
	}
	return address
}

var (
	// Not the internet either, though package netip has no name for them.
	reserved  = prefixes("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "::/96", "64:ff9b:1::/48", "2001::/32", "fec0::/10")
	nat64     = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour = netip.MustParsePrefix("2002::/16")
)

func prefixes(texts ...string) (list []netip.Prefix) {
	for _, text := range texts {
		list = append(list, netip.MustParsePrefix(text))
	}
	return list
}

func isPrivate(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	switch bytes := ip.As16(); {
	case nat64.Contains(ip):
		ip = netip.AddrFrom4([4]byte(bytes[12:]))
	case sixToFour.Contains(ip):
		ip = netip.AddrFrom4([4]byte(bytes[2:6]))
	}
	return !ip.IsGlobalUnicast() || ip.IsPrivate() || slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
}
