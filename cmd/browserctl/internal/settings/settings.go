// Package settings is what browserctl takes as flags and from a YAML file.
//
// Each setting is one row in table.go, from which its flag, key and completion follow.
package settings

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/result"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/openai"
)

// Settings holds the fields that the rows of the table point at.
type Settings struct {
	// Out is the folder for artifacts.
	Out string
	// SaveState is the file for the login state at the end, if any.
	SaveState string
	// SessionArgument gives every tool of an MCP server on stdio that argument.
	SessionArgument bool
	// Watch serves the live view.
	Watch bool

	// The library takes these as they are set.
	config  browser.Config
	session browser.SessionOptions
	tools   tools.Options

	// Config, Session and ToolOptions convert these.
	headless       bool
	remote         browser.Remote
	remoteTokenEnv string
	secrets        map[string]Secret
	logLevel       string
	basicAuth      browser.BasicAuth
	passwordEnv    string
	stateFile      string
	location       Location
	toolSet        string
	model          openai.Config

	file  string
	given map[string]bool // the keys that a flag or the file has set
}

// Default returns the settings that hold before any flag or file.
func Default() *Settings {
	return &Settings{
		Out: result.Dir, config: browser.Config{Provider: builtin.Names()[0]}, tools: tools.Options{Prefix: "browser_"},
		headless: true, toolSet: "all", given: map[string]bool{},
	}
}

// Load reads the file that --config names, if any, under the flags that were given.
func (s *Settings) Load(flags *pflag.FlagSet) error {
	// The file overwrites the fields that the flags have set, so those are set again after it.
	var again []func()
	flags.Visit(func(f *pflag.Flag) {
		if key, ok := f.Annotations[keyAnnotation]; ok {
			s.given[key[0]] = true
			again = append(again, replay(f.Value))
		}
	})
	if s.file == "" {
		return nil
	}
	data, err := os.ReadFile(s.file)
	if err != nil {
		return err
	}
	if err := s.decode(data); err != nil {
		return fmt.Errorf("%s: %w", s.file, err)
	}
	for _, set := range again {
		set()
	}
	return nil
}

// ForMany sets the limits that a server of many sessions has unless it was told otherwise.
func (s *Settings) ForMany() {
	if !s.given["maxSessions"] {
		s.config.MaxSessions = 8
	}
	if !s.given["idleTimeout"] {
		s.config.IdleTimeout = 10 * time.Minute
	}
}
