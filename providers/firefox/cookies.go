package firefox

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

type cookie struct {
	Name     string     `json:"name"`
	Value    bytesValue `json:"value"`
	Domain   string     `json:"domain"`
	Path     string     `json:"path"`
	HTTPOnly bool       `json:"httpOnly"`
	Secure   bool       `json:"secure"`
	SameSite string     `json:"sameSite"`
	Expiry   int64      `json:"expiry,omitempty"`
}

func (c cookie) host() string { return strings.Trim(c.Domain, ".[]") }

func (c cookie) replaces(other cookie) bool {
	return c.Name == other.Name && c.Domain == other.Domain && c.Path == other.Path
}

// in returns the cookie as one of a top-level site's partition, or of none if that is empty.
func (c cookie) in(site string, firstParty bool) provider.Cookie {
	to := provider.Cookie{
		Name: c.Name, Value: string(c.Value.bytes()), Domain: c.Domain, Path: c.Path, HTTPOnly: c.HTTPOnly, Secure: c.Secure,
		SameSite:     cmp.Or(map[string]string{"strict": "Strict", "none": "None"}[c.SameSite], "Lax"),
		PartitionKey: site, FirstParty: firstParty,
	}
	if c.Expiry != 0 {
		to.Expires = time.Unix(c.Expiry, 0)
	}
	return to
}

// A jar is cookies among which two may be alike, since the protocol leaves their partitions out.
type jar []cookie

// take removes one of each of some cookies, and returns those that were there. A page may have changed one meanwhile.
func (j *jar) take(some jar) (taken jar) {
	for _, c := range some {
		at := slices.Index(*j, c)
		if at < 0 {
			at = slices.IndexFunc(*j, c.replaces)
		}
		if at >= 0 {
			*j, taken = slices.Delete(*j, at, at+1), append(taken, c)
		}
	}
	return taken
}

func (c *userContext) partition(source string) params {
	key := params{"type": "storageKey", "userContext": c.id}
	if source != "" {
		key["sourceOrigin"] = source
	}
	return key
}

// jarOf returns the cookies of a site's partition and the site's own that are in none. With no site it returns all.
func (c *userContext) jarOf(ctx context.Context, site string) (jar, error) {
	var stored struct{ Cookies jar }
	err := c.call(ctx, "storage.getCookies", params{"partition": c.partition(site)}, &stored)
	return stored.Cookies, err
}

// unpartitioned returns the cookies of some others' hosts that are in no partition.
func (c *userContext) unpartitioned(ctx context.Context, others jar) (all jar, err error) {
	asked := map[string]bool{}
	for _, other := range others {
		if asked[other.host()] || slices.ContainsFunc(all, other.replaces) {
			continue
		}
		asked[other.host()] = true
		// No page has this scheme, so its partition is empty. It counts as secure.
		found, err := c.jarOf(ctx, address.Site("wss", other.host()))
		if err != nil {
			return nil, err
		}
		all.take(found)
		all = append(all, found...)
	}
	return all, nil
}

// cookies returns them all, each with its partition, which it finds by asking for one after another.
func (c *userContext) cookies(ctx context.Context) (all []provider.Cookie, err error) {
	rest, err := c.jarOf(ctx, "")
	if err != nil {
		return nil, err
	}
	plain, err := c.unpartitioned(ctx, rest)
	if err != nil {
		return nil, err
	}
	rest.take(plain)
	for _, unpartitioned := range plain {
		all = append(all, unpartitioned.in("", false))
	}
	for _, site := range c.topLevelSites() {
		if len(rest) == 0 {
			break
		}
		found, err := c.jarOf(ctx, site)
		if err != nil {
			return nil, err
		}
		isOwn := func(c cookie) bool { return address.Domain(c.Domain) == address.DomainOf(site) }
		found.take(slices.DeleteFunc(slices.Clone(plain), func(c cookie) bool { return !isOwn(c) }))
		for _, partitioned := range rest.take(found) {
			all = append(all, partitioned.in(site, isOwn(partitioned)))
		}
	}
	// The protocol has no name for the partition of a site's own frames below another site's.
	for _, nested := range rest {
		all = append(all, nested.in(c.topLevelSiteOf(nested), false))
	}
	return all, nil
}

// topLevelSites returns those that may have a partition.
func (c *userContext) topLevelSites() []string {
	sites := slices.Clone(c.restoredSites)
	for _, origin := range c.visited() {
		scheme, _, _ := strings.Cut(origin, ":")
		sites = append(sites, address.Site(scheme, address.DomainOf(origin)))
	}
	slices.Sort(sites)
	return slices.Compact(sites)
}

// topLevelSiteOf returns a cookie's own site, with the scheme by which that was visited.
func (c *userContext) topLevelSiteOf(own cookie) string {
	domain := address.Domain(own.Domain)
	if plain := address.Site("http", domain); slices.Contains(c.topLevelSites(), plain) {
		return plain
	}
	return address.Site("https", domain)
}

func (c *userContext) ClearCookies(ctx context.Context) error {
	return c.do(ctx, "storage.deleteCookies", params{"partition": c.partition("")})
}

func (c *userContext) SetCookies(ctx context.Context, cookies []provider.Cookie) error {
	for _, from := range cookies {
		if from.SameSite == "None" && !from.Secure {
			continue // as every browser drops it
		}
		to := cookie{from.Name, text(from.Value), from.Domain, from.Path, from.HTTPOnly, from.Secure, strings.ToLower(cmp.Or(from.SameSite, "Lax")), 0}
		if !from.Expires.IsZero() {
			to.Expiry = from.Expires.Unix()
		}
		if from.PartitionKey != "" {
			c.restoredSites = append(c.restoredSites, from.PartitionKey)
		}
		refusal := fault.InvalidArgument.Errorf("the browser refuses the cookie %q of %s", from.Name, from.Domain)
		if !couldBeSet(from) {
			return refusal
		}
		if err := c.do(ctx, "storage.setCookie", params{"cookie": to, "partition": c.partition(from.PartitionKey)}); hasCode(err, "unable to set cookie", "invalid argument") {
			return refusal
		} else if err != nil {
			return err
		}
	}
	return nil
}

// couldBeSet reports whether a server could have set a cookie. The protocol does not check that.
func couldBeSet(c provider.Cookie) bool {
	const sizeLimit = 4096
	name := strings.ToLower(c.Name)
	needsSecure := strings.HasPrefix(name, "__host-") || strings.HasPrefix(name, "__secure-") || c.PartitionKey != ""
	return (c.Secure || !needsSecure) && len(c.Name)+len(c.Value) <= sizeLimit && !strings.ContainsAny(c.Name+c.Value, ";\r\n\x00")
}
