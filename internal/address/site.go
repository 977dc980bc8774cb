package address

import (
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Domain returns the part of a host, or of a cookie's domain, that one owner has: example.co.uk for
// .shop.example.co.uk. An IP address comes without brackets.
func Domain(host string) string {
	host = strings.ToLower(strings.Trim(host, ".[]"))
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}

// DomainOf returns the [Domain] of a URL's host, or "".
func DomainOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return Domain(u.Hostname())
}

// Site joins a scheme and a [Domain], as the key of a cookie's partition has them.
func Site(scheme, domain string) string {
	if strings.Contains(domain, ":") {
		domain = "[" + domain + "]"
	}
	return scheme + "://" + domain
}
