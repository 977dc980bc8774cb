package login

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/egress"
)

// entries are the parts of a state that change one by one: each cookie, each stored item, and
// each database. That goes whole, since its records depend on each other and on its version.
type entries map[key]entry

type key struct {
	site string
	// place is a cookie's domain, or else an origin.
	place, name string
}

type entry struct {
	content string // what tells whether it has changed
	value   any    // a browser.Cookie, a browser.StorageItem or a database
}

// entriesOf returns those of a state, which may be nil.
func entriesOf(state *browser.State) entries {
	all := entries{}
	if state == nil {
		return all
	}
	for _, c := range state.Cookies {
		crossSite := c.PartitionKey != "" && (c.CrossSiteAncestor == nil || *c.CrossSiteAncestor)
		name := fmt.Sprint(cmp.Or(c.Path, "/"), "\n", c.Name, "\n", c.PartitionKey, "\n", crossSite)
		// An embedded site's cookie is no part of the login at its own address.
		all[key{cmp.Or(address.DomainOf(c.PartitionKey), address.Domain(c.Domain)), strings.ToLower(c.Domain), name}] = entry{c.Value, c}
	}
	for _, o := range state.Origins {
		origin, _ := egress.OriginOf(o.Origin)
		origin = cmp.Or(origin, o.Origin)
		site := address.DomainOf(origin)
		for _, item := range o.LocalStorage {
			all[key{site, origin, "item " + item.Name}] = entry{item.Value, item}
		}
		for _, database := range o.IndexedDB {
			var fields map[string]any
			_ = json.Unmarshal(database, &fields) // it has been read or saved as an object
			withoutLayout, _ := json.Marshal(fields)
			all[key{site, origin, fmt.Sprint("database ", fields["name"])}] = entry{string(withoutLayout), database}
		}
	}
	return all
}

func (all entries) has(k key, e entry) bool {
	own, ok := all[k]
	return ok && own.content == e.content
}

// onSitesOf returns the entries of the sites that any of the others has some for.
func (all entries) onSitesOf(others ...entries) entries {
	sites := map[string]bool{}
	for _, other := range others {
		for k := range other {
			sites[k.site] = true
		}
	}
	some := maps.Clone(all)
	maps.DeleteFunc(some, func(k key, _ entry) bool { return !sites[k.site] })
	return some
}

// withChanges returns the entries with what has changed from before to after. One that another session has renewed is not removed.
func (all entries) withChanges(before, after entries) entries {
	merged := maps.Clone(all)
	maps.DeleteFunc(merged, before.has)
	for k, e := range after {
		// With the same value, a cookie may have a later expiry.
		if !before.has(k, e) || all.has(k, e) {
			merged[k] = e
		}
	}
	return merged
}

// sitesMissingFrom returns the sites of the entries that none of the others has.
func (all entries) sitesMissingFrom(others ...entries) (sites []string) {
	for k, e := range all {
		if !slices.ContainsFunc(others, func(other entries) bool { return other.has(k, e) }) {
			sites = append(sites, k.site)
		}
	}
	slices.Sort(sites)
	return slices.Compact(sites)
}

func (all entries) state() *browser.State {
	state := &browser.State{Cookies: []browser.Cookie{}, Origins: []browser.OriginState{}}
	storageOf := func(origin string) *browser.OriginState {
		if len(state.Origins) == 0 || state.Origins[len(state.Origins)-1].Origin != origin {
			state.Origins = append(state.Origins, browser.OriginState{Origin: origin, LocalStorage: []browser.StorageItem{}})
		}
		return &state.Origins[len(state.Origins)-1]
	}
	for _, k := range slices.SortedFunc(maps.Keys(all), func(a, b key) int {
		return cmp.Or(strings.Compare(a.place, b.place), strings.Compare(a.name, b.name))
	}) {
		switch value := all[k].value.(type) {
		case browser.Cookie:
			state.Cookies = append(state.Cookies, value)
		case browser.StorageItem:
			o := storageOf(k.place)
			o.LocalStorage = append(o.LocalStorage, value)
		case json.RawMessage:
			o := storageOf(k.place)
			o.IndexedDB = append(o.IndexedDB, value)
		}
	}
	return state
}
