package firefox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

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

func (c *userContext) partition() params { return params{"type": "storageKey", "userContext": c.id} }

func (c *userContext) State(ctx context.Context) (*provider.State, error) {
	var stored struct{ Cookies []cookie }
	if err := c.call(ctx, "storage.getCookies", params{"partition": c.partition()}, &stored); err != nil {
		return nil, err
	}
	state := &provider.State{LocalStorage: map[string]map[string]string{}}
	for _, from := range stored.Cookies {
		to := provider.Cookie{
			Name: from.Name, Value: string(from.Value.bytes()), Domain: from.Domain, Path: from.Path, HTTPOnly: from.HTTPOnly, Secure: from.Secure,
			SameSite: cmp.Or(map[string]string{"strict": "Strict", "none": "None"}[from.SameSite], "Lax"),
		}
		if from.Expiry != 0 {
			to.Expires = time.Unix(from.Expiry, 0)
		}
		state.Cookies = append(state.Cookies, to)
	}
	return state, c.VisitOrigins(ctx, c.visited(), func(origin string, document provider.Scripter) error {
		value, err := document.Evaluate(ctx, `Object.fromEntries(Object.keys(localStorage).map((key) => [key, localStorage.getItem(key)]))`)
		var items map[string]string
		if err == nil {
			err = json.Unmarshal(value, &items)
		}
		if len(items) > 0 {
			state.LocalStorage[origin] = items
		}
		return err
	})
}

func (c *userContext) restore(ctx context.Context, state *provider.State) error {
	for _, from := range state.Cookies {
		if from.SameSite == "None" && !from.Secure || !from.Expires.IsZero() && from.Expires.Before(time.Now()) {
			continue // as every browser drops it
		}
		to := cookie{from.Name, text(from.Value), from.Domain, from.Path, from.HTTPOnly, from.Secure, strings.ToLower(cmp.Or(from.SameSite, "Lax")), 0}
		if !from.Expires.IsZero() {
			to.Expiry = from.Expires.Unix()
		}
		partition := c.partition()
		if from.PartitionKey != "" {
			partition["sourceOrigin"] = from.PartitionKey
		}
		refusal := fault.InvalidArgument.Errorf("the browser refuses the cookie %q of %s in the login state", from.Name, from.Domain)
		if !couldBeSet(from) {
			return refusal
		}
		if err := c.do(ctx, "storage.setCookie", params{"cookie": to, "partition": partition}); hasCode(err, "unable to set cookie", "invalid argument") {
			return refusal
		} else if err != nil {
			return err
		}
	}
	return c.VisitOrigins(ctx, slices.Sorted(maps.Keys(state.LocalStorage)), func(origin string, document provider.Scripter) error {
		items, _ := json.Marshal(state.LocalStorage[origin]) // strings
		quoted, _ := json.Marshal(string(items))
		_, err := document.Evaluate(ctx, fmt.Sprintf(`Object.entries(JSON.parse(%s)).forEach(([key, value]) => localStorage.setItem(key, value))`, quoted))
		return err
	})
}

// couldBeSet reports whether a server could have set a cookie. The protocol does not check that.
func couldBeSet(c provider.Cookie) bool {
	const sizeLimit = 4096
	name := strings.ToLower(c.Name)
	needsSecure := strings.HasPrefix(name, "__host-") || strings.HasPrefix(name, "__secure-") || c.PartitionKey != ""
	return (c.Secure || !needsSecure) && len(c.Name)+len(c.Value) <= sizeLimit && !strings.ContainsAny(c.Name+c.Value, ";\r\n\x00")
}

// VisitOrigins uses a tab that nobody else hears of, and whose requests never leave the browser.
func (c *userContext) VisitOrigins(ctx context.Context, origins []string, visit func(string, provider.Scripter) error) error {
	if len(origins) == 0 {
		return nil
	}
	stop, err := c.intercept(ctx)
	if err != nil {
		return err
	}
	defer stop()
	t, err := c.open(ctx, true)
	if err != nil {
		return err
	}
	defer c.tell("browsingContext.close", params{"context": t.id})
	for _, origin := range origins {
		if err := c.do(ctx, "browsingContext.navigate", params{"context": t.id, "url": origin, "wait": "complete"}); err != nil {
			return err
		}
		if err := visit(origin, t); err != nil {
			return err
		}
	}
	return nil
}
