package webdriver

import (
	"encoding/json"

	"github.com/browser/browser/internal/fault"
)

// Capabilities say what browser is wanted.
type Capabilities = map[string]any

const managedDownloads = "se:downloadsEnabled"

// unconfining are the capabilities that can give a browser a proxy, switches, preferences or extensions.
var unconfining = []string{"proxy", "goog:chromeOptions", "ms:edgeOptions", "moz:firefoxOptions"}

// Check returns an error if a user's capabilities cannot be sent, or could defeat a policy.
func Check(theirs Capabilities, hasPolicy bool) error {
	for _, name := range unconfining {
		if _, given := theirs[name]; given && hasPolicy {
			return fault.PolicyUnenforceable.Errorf("the capability %s could defeat the network policy; leave one of them out, and give switches as Args", name)
		}
	}
	_, err := plain(theirs)
	return err
}

// plain returns a copy that has only JSON's own types.
func plain(given Capabilities) (copied Capabilities, err error) {
	data, err := json.Marshal(given)
	if err != nil {
		return nil, fault.InvalidArgument.Errorf("Remote.Capabilities must be what JSON can hold, with texts as keys")
	}
	err = json.Unmarshal(data, &copied)
	return copied, err
}

// merge adds a user's capabilities to ours. Objects are merged, lists joined, and any other value is theirs.
func merge(ours, theirs Capabilities) (merged Capabilities, err error) {
	if merged, err = plain(ours); err != nil {
		return nil, err
	}
	theirs, err = plain(theirs)
	return join(merged, theirs).(Capabilities), err
}

func join(ours, theirs any) any {
	switch theirs := theirs.(type) {
	case Capabilities:
		if object, ok := ours.(Capabilities); ok {
			for name, value := range theirs {
				object[name] = join(object[name], value)
			}
			return object
		}
	case []any:
		if list, ok := ours.([]any); ok {
			return append(list, theirs...)
		}
	}
	return theirs
}
