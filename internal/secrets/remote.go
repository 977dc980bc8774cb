package secrets

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/browser/browser/provider"
)

// HideRemote hides what an error or a server's answer repeats of a remote's credentials.
func HideRemote(text string, remote *provider.Remote) string {
	private := privateCapabilities(remote.Capabilities)
	for _, value := range remote.Headers {
		private = append(private, value[strings.LastIndex(value, " ")+1:])
	}
	if address, err := url.Parse(remote.URL); err == nil {
		private = slices.Concat(private, []string{address.RawQuery}, slices.Concat(slices.Collect(maps.Values(address.Query()))...))
		if user := address.User; user != nil {
			password, _ := user.Password()
			private = append(private, user.String(), user.Username(), password, base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
		}
	}
	slices.SortFunc(private, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range private {
		if len(secret) > 2 { // a shorter one is in any text
			text = strings.ReplaceAll(text, secret, "…")
		}
	}
	return text
}

// privateCapabilities returns their texts, since clouds take their keys there. Those that choose the browser are left out.
func privateCapabilities(given map[string]any) []string {
	var plain map[string]any
	data, _ := json.Marshal(given) // else they are never sent
	_ = json.Unmarshal(data, &plain)
	for _, name := range []string{"browserName", "browserVersion", "platformName"} {
		delete(plain, name)
	}
	return textsIn(plain)
}

func textsIn(value any) (texts []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case map[string]any:
		return textsIn(slices.Collect(maps.Values(value)))
	case []any:
		for _, item := range value {
			texts = append(texts, textsIn(item)...)
		}
	}
	return texts
}
