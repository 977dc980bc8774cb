package shell

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
)

// The paths are the same in every version, so that any command can list and close any session.
const (
	callPath   = "/call"
	statusPath = "/status"
	closePath  = "/close"
	linksPath  = "/links"
)

// A Call is one command.
type Call struct {
	Tool      string
	Arguments json.RawMessage
	// Dir is the command's working folder, or empty if that has been deleted.
	Dir string
	// Settings are those that the command was given, as YAML by key.
	Settings map[string]string
	// WantsValue asks for [Reply.Value].
	WantsValue bool
	// ViewOnly asks for links that cannot take over.
	ViewOnly bool
	Version  string
}

// A Reply is what a command prints.
type Reply struct {
	Text  string          `json:"text"`
	Value json.RawMessage `json:"result,omitempty"`
	// Code is that of the error which Text describes.
	Code string `json:"error,omitempty"`
}

// version tells builds apart. Those of a checkout with changes all have one version, but seldom one size.
func version() string {
	name, size := "unknown", int64(0)
	if info, ok := debug.ReadBuildInfo(); ok {
		name = info.Main.Version
	}
	if path, err := os.Executable(); err == nil {
		if info, err := os.Stat(path); err == nil {
			size = info.Size()
		}
	}
	return fmt.Sprintf("%s (%d bytes)", name, size)
}
