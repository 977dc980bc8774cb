package playwright

import (
	"context"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/provider"
)

func (c *browserContext) State(ctx context.Context) (*provider.State, error) {
	stored, err := await(ctx, func() (*pw.StorageState, error) { return c.context.StorageState() })
	if err != nil {
		return nil, err
	}
	state := &provider.State{LocalStorage: map[string]map[string]string{}}
	for _, from := range stored.Cookies {
		cookie := provider.Cookie{
			Name: from.Name, Value: from.Value, Domain: from.Domain, Path: from.Path,
			HTTPOnly: from.HttpOnly, Secure: from.Secure, SameSite: string(*from.SameSite),
		}
		if from.Expires >= 0 {
			cookie.Expires = time.UnixMilli(int64(from.Expires * 1000))
		}
		if from.PartitionKey != nil {
			cookie.PartitionKey = *from.PartitionKey
		}
		state.Cookies = append(state.Cookies, cookie)
	}
	for _, origin := range stored.Origins {
		items := map[string]string{}
		for _, item := range origin.LocalStorage {
			items[item.Name] = item.Value
		}
		state.LocalStorage[origin.Origin] = items
	}
	return state, nil
}

func storageState(state *provider.State) *pw.OptionalStorageState {
	if state == nil {
		return nil
	}
	stored := &pw.OptionalStorageState{}
	for _, from := range state.Cookies {
		sameSite := pw.SameSiteAttribute(from.SameSite)
		cookie := pw.OptionalCookie{
			Name: from.Name, Value: from.Value, Domain: &from.Domain, Path: &from.Path,
			HttpOnly: &from.HTTPOnly, Secure: &from.Secure, SameSite: &sameSite,
		}
		if !from.Expires.IsZero() {
			cookie.Expires = pw.Float(float64(from.Expires.UnixMilli()) / 1000)
		}
		if from.PartitionKey != "" {
			cookie.PartitionKey = &from.PartitionKey
		}
		stored.Cookies = append(stored.Cookies, cookie)
	}
	for origin, items := range state.LocalStorage {
		list := []pw.NameValue{}
		for name, value := range items {
			list = append(list, pw.NameValue{Name: name, Value: value})
		}
		if len(list) > 0 {
			stored.Origins = append(stored.Origins, pw.Origin{Origin: origin, LocalStorage: list})
		}
	}
	return stored
}
