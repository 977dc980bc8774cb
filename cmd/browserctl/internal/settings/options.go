package settings

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/openai"
)

// Config returns the browser's settings, checked.
func (s *Settings) Config() (browser.Config, error) {
	cfg := s.config
	cfg.Headed = !s.headless
	cfg.DownloadDir = cmp.Or(cfg.DownloadDir, s.Out+"/downloads")
	// An unset shell variable or a list that was commented out must not open every host.
	if s.given["allowedDomains"] && len(cfg.AllowedDomains) == 0 {
		return cfg, fmt.Errorf("allowedDomains is set but names no host; leave it out to allow any")
	}
	cfg.Secrets = map[string]browser.Secret{}
	for name, secret := range s.secrets {
		value, err := Env("the secret "+name, cmp.Or(secret.Env, name))
		if err != nil {
			return cfg, err
		}
		cfg.Secrets[name] = browser.Secret{Value: value, Domains: secret.Domains, TOTP: secret.TOTP}
	}
	if s.hasValueUnder("remote.") {
		token, err := Env("remote.tokenEnv", s.remoteTokenEnv)
		if err != nil {
			return cfg, err
		}
		remote := s.remote
		remote.Token = token
		cfg.Remote = &remote
	}
	if s.logLevel != "" {
		var err error
		if cfg.Logger, err = s.Logger(os.Stderr); err != nil {
			return cfg, err
		}
	}
	return cfg, cfg.Validate()
}

// Logger returns a logger at the level that is set.
func (s *Settings) Logger(w io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if err := level.UnmarshalText([]byte(s.logLevel)); err != nil {
		return nil, fmt.Errorf("logLevel %q is none of debug, info, warn, error", s.logLevel)
	}
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: level})), nil
}

// Session returns the settings of each session, checked.
func (s *Settings) Session() (*browser.SessionOptions, error) {
	opts := s.session
	opts.Geolocation = s.location.at
	// Observations have a shorter default, which only the session's timeout replaces.
	opts.NavigationTimeout = s.config.NavigationTimeout
	if s.hasValueUnder("basicAuth.") {
		password, err := Env("basicAuth.passwordEnv", s.passwordEnv)
		if err != nil {
			return nil, err
		}
		auth := s.basicAuth
		auth.Password = password
		opts.BasicAuth = &auth
	}
	if s.stateFile != "" {
		var err error
		if opts.State, err = browser.ReadState(s.stateFile); err != nil {
			return nil, err
		}
	}
	return &opts, opts.Validate()
}

var toolPrefix = regexp.MustCompile(`^[\w-]{1,40}$`)

// ToolOptions returns the settings of the tools, checked.
func (s *Settings) ToolOptions(session *browser.SessionOptions) (*tools.Options, error) {
	opts := s.tools
	opts.CoreOnly = s.toolSet == "core"
	opts.Session = session
	opts.Store = tools.Dir(s.Out)
	opts.Secrets = slices.Sorted(maps.Keys(s.secrets))
	var err error
	switch {
	case s.toolSet != "core" && s.toolSet != "all":
		err = fmt.Errorf("tools %q is neither core nor all", s.toolSet)
	case !toolPrefix.MatchString(opts.Prefix):
		err = fmt.Errorf("toolPrefix %q must be 1 to 40 letters, digits, '_' or '-'", opts.Prefix)
	case opts.ExtractChars < 0 || opts.ExtractTokens < 0:
		err = fmt.Errorf("extract.maxChars and extract.maxTokens cannot be negative")
	case s.model.Provider != "" || s.model.Model != "":
		opts.Model, err = openai.New(s.model)
	}
	return &opts, err
}

// hasValueUnder reports whether any setting of a section is neither zero nor empty.
func (s *Settings) hasValueUnder(prefix string) bool {
	return slices.ContainsFunc(s.table(), func(row setting) bool {
		value := reflect.ValueOf(row.field).Elem()
		empty := value.IsZero() || (value.Kind() == reflect.Map || value.Kind() == reflect.Slice) && value.Len() == 0
		return strings.HasPrefix(row.key, prefix) && !empty
	})
}

// Env returns the value of the environment variable that a setting names, if it names one.
func Env(setting, variable string) (string, error) {
	value := os.Getenv(variable)
	if variable != "" && value == "" {
		return "", fmt.Errorf("%s names the environment variable %s, which is empty", setting, variable)
	}
	return value, nil
}
