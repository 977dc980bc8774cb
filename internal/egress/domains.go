package egress

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/browser/browser/internal/lazy"
)

// Domains is a list of hosts, each with its subdomains.
type Domains []Host

// A Host is a name or address in the form that browsers send, with a port.
// In a list, an empty port stands for any.
type Host struct {
	Name, Port string
}

var (
	// Browsers allow underscores, and hyphens anywhere.
	names     = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))
	validName = lazy.Regexp(`^[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*$`)
	// A browser reads a name that ends in a number as an IPv4 address: 127.1, 0x7f000001.
	endsInNumber = lazy.Regexp(`(^|\.)(\d+|0x[0-9a-f]*)$`)
	authority    = lazy.Regexp(`^(?i)(https?)://([^/?#\\]*)`)
	entryPrefix  = lazy.Regexp(`^(?i)((https?|wss?|\*)://)?(\*?\.)?`)
)

// ParseDomains reads entries as people type them. The error names the entry.
func ParseDomains(entries []string) (Domains, error) {
	var list Domains
	for _, entry := range entries {
		host, err := parseEntry(entry)
		if err != nil {
			return nil, fmt.Errorf("entry %q: %w", entry, err)
		}
		list = append(list, host)
	}
	return list, nil
}

func parseEntry(entry string) (Host, error) {
	text := strings.TrimSuffix(entryPrefix().ReplaceAllString(strings.TrimSpace(entry), ""), "/")
	switch {
	case strings.Contains(text, "*"):
		return Host{}, errors.New(`a wildcard may only lead, as in "*.example.com"`)
	case strings.ContainsAny(text, `/?#@\`):
		return Host{}, errors.New("give a host alone, with no path, query or user")
	}
	if address, err := netip.ParseAddr(text); err == nil {
		return Host{Name: address.Unmap().String()}, nil
	}
	return parseHost(text, "")
}

// parseHost reads "name", "name:port" or "[address]:port".
func parseHost(text, defaultPort string) (Host, error) {
	u, err := url.Parse("//" + text)
	if err != nil {
		return Host{}, errors.New("it is not a host name")
	}
	host := Host{Port: defaultPort}
	if u.Port() != "" {
		port, err := strconv.ParseUint(u.Port(), 10, 16)
		if err != nil || port == 0 {
			return Host{}, errors.New("the port is not from 1 to 65535")
		}
		host.Port = strconv.FormatUint(port, 10)
	}
	if address, err := netip.ParseAddr(strings.TrimSuffix(u.Hostname(), ".")); err == nil {
		host.Name = address.Unmap().String()
		return host, nil
	}
	name, err := names.ToASCII(u.Hostname())
	if err == nil {
		_, err = names.ToASCII(name) // the first pass encodes bytes that are not UTF-8
	}
	host.Name = strings.TrimSuffix(name, ".")
	if err != nil || !validName().MatchString(host.Name) || endsInNumber().MatchString(host.Name) {
		return Host{}, errors.New("it is not a host name")
	}
	return host, nil
}

// HostOf returns the host of an http or https URL. It reads no further, because
// browsers accept paths that package url does not.
func HostOf(address string) (Host, error) {
	parts := authority().FindStringSubmatch(address)
	if parts == nil {
		return Host{}, errors.New("it does not start with http:// or https://")
	}
	port := map[string]string{"http": "80", "https": "443"}[strings.ToLower(parts[1])]
	return parseHost(parts[2][strings.LastIndex(parts[2], "@")+1:], port)
}

// OriginOf returns the origin of a URL that a person has written, as a browser would write it.
func OriginOf(address string) (string, bool) {
	host, err := HostOf(address)
	if err != nil {
		return "", false
	}
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	origin := url.URL{Scheme: scheme, Host: host.Name}
	if strings.Contains(host.Name, ":") {
		origin.Host = "[" + host.Name + "]"
	}
	if host.Port != map[string]string{"http": "80", "https": "443"}[scheme] {
		origin.Host += ":" + host.Port
	}
	return origin.String(), true
}

// Covers reports whether an entry of the list covers host.
func (d Domains) Covers(host Host) bool {
	return slices.ContainsFunc(d, func(entry Host) bool {
		return (host.Name == entry.Name || strings.HasSuffix(host.Name, "."+entry.Name)) && cmp.Or(entry.Port, host.Port) == host.Port
	})
}

// String returns the host as a person would write it in a list.
func (h Host) String() string {
	if h.Port == "" || h.Port == "80" || h.Port == "443" {
		return h.Name
	}
	if strings.Contains(h.Name, ":") {
		return "[" + h.Name + "]:" + h.Port
	}
	return h.Name + ":" + h.Port
}
