// Package settings is what browserctl takes as flags and from a YAML file.
package settings

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/result"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/openai"
)

// Settings has a field for each key of the file. Keys are never renamed.
type Settings struct {
	Provider   string `yaml:"provider"`
	Executable string `yaml:"executable"`
	Channel    string `yaml:"channel"`
	Headless   bool   `yaml:"headless"`
	NoSandbox  bool   `yaml:"noSandbox"`
	Remote     Remote `yaml:"remote"`

	NavigationTimeout time.Duration `yaml:"navigationTimeout"`
	ActionTimeout     time.Duration `yaml:"actionTimeout"`
	MaxSessions       int           `yaml:"maxSessions"`
	IdleTimeout       time.Duration `yaml:"idleTimeout"`
	Budget            refs.Budget   `yaml:"budget"`
	Diff              bool          `yaml:"diff"`
	Dialogs           string        `yaml:"dialogs"`

	AllowedDomains       List              `yaml:"allowedDomains"`
	ResourceDomains      List              `yaml:"resourceDomains"`
	DenyPrivateAddresses bool              `yaml:"denyPrivateAddresses"`
	Proxy                string            `yaml:"proxy"`
	AllowEvaluate        bool              `yaml:"allowEvaluate"`
	Secrets              map[string]Secret `yaml:"secrets"`
	UploadDirs           List              `yaml:"uploadDirs"`
	DownloadDir          string            `yaml:"downloadDir"`
	MaxDownloadBytes     int64             `yaml:"maxDownloadBytes"`

	Viewport      Viewport          `yaml:"viewport"`
	Device        string            `yaml:"device"`
	Scale         float64           `yaml:"scale"`
	UserAgent     string            `yaml:"userAgent"`
	Locale        string            `yaml:"locale"`
	TimeZone      string            `yaml:"timeZone"`
	Dark          bool              `yaml:"dark"`
	ReducedMotion bool              `yaml:"reducedMotion"`
	Headers       map[string]string `yaml:"headers"`
	BasicAuth     BasicAuth         `yaml:"basicAuth"`
	State         string            `yaml:"state"`
	Trace         string            `yaml:"trace"`

	Out        string  `yaml:"out"`
	Tools      string  `yaml:"tools"`
	ToolPrefix string  `yaml:"toolPrefix"`
	Extract    Extract `yaml:"extract"`
	LogLevel   string  `yaml:"logLevel"`

	file  string
	given map[string]bool // the keys that a flag or the file has set
}

// Remote is the key remote.
type Remote struct {
	URL        string            `yaml:"url"`
	Playwright bool              `yaml:"playwright"`
	Headers    map[string]string `yaml:"headers"`
	TokenEnv   string            `yaml:"tokenEnv"`
	PerSession bool              `yaml:"perSession"`
}

// A Secret is an entry of the key secrets. Its value is never in the file.
type Secret struct {
	Env     string `yaml:"env"`
	Domains List   `yaml:"domains"`
}

// BasicAuth is the key basicAuth.
type BasicAuth struct {
	Origin      string `yaml:"origin"`
	Username    string `yaml:"username"`
	PasswordEnv string `yaml:"passwordEnv"`
}

// Extract is the key extract.
type Extract struct {
	Provider  string `yaml:"provider"`
	Model     string `yaml:"model"`
	BaseURL   string `yaml:"baseURL"`
	APIKeyEnv string `yaml:"apiKeyEnv"`
	MaxChars  int    `yaml:"maxChars"`
	MaxTokens int    `yaml:"maxTokens"`
}

// Default returns the settings that hold before any flag or file.
func Default() *Settings {
	return &Settings{Provider: "chromedp", Headless: true, Out: result.Dir, Tools: "all", ToolPrefix: "browser_", given: map[string]bool{}}
}

// ForHTTP sets the limits that a shared server has unless it was told otherwise.
func (s *Settings) ForHTTP() {
	if !s.given["maxSessions"] {
		s.MaxSessions = 8
	}
	if !s.given["idleTimeout"] {
		s.IdleTimeout = 10 * time.Minute
	}
}

// Env returns the value of the environment variable that a setting names, if it names one.
func Env(setting, variable string) (string, error) {
	value := os.Getenv(variable)
	if variable != "" && value == "" {
		return "", fmt.Errorf("%s names the environment variable %s, which is empty", setting, variable)
	}
	return value, nil
}

// Config returns the browser's settings, checked.
func (s *Settings) Config() (browser.Config, error) {
	cfg := browser.Config{
		Provider: s.Provider, Executable: s.Executable, Channel: s.Channel, Headed: !s.Headless, NoSandbox: s.NoSandbox,
		NavigationTimeout: s.NavigationTimeout, ActionTimeout: s.ActionTimeout, MaxSessions: s.MaxSessions, IdleTimeout: s.IdleTimeout,
		Budget: s.Budget, Diff: s.Diff, Dialogs: browser.DialogPolicy(s.Dialogs),
		AllowedDomains: s.AllowedDomains, ResourceDomains: s.ResourceDomains, DenyPrivateAddresses: s.DenyPrivateAddresses,
		Proxy: s.Proxy, AllowEvaluate: s.AllowEvaluate, UploadDirs: s.UploadDirs, DownloadDir: cmp.Or(s.DownloadDir, s.Out+"/downloads"),
		MaxDownloadBytes: s.MaxDownloadBytes, Secrets: map[string]browser.Secret{},
	}
	// An unset shell variable or a list that was commented out must not open every host.
	if s.given["allowedDomains"] && len(s.AllowedDomains) == 0 {
		return cfg, fmt.Errorf("allowedDomains is set but names no host; leave it out to allow any")
	}
	for name, secret := range s.Secrets {
		value, err := Env("the secret "+name, cmp.Or(secret.Env, name))
		if err != nil {
			return cfg, err
		}
		cfg.Secrets[name] = browser.Secret{Value: value, Domains: secret.Domains}
	}
	if r := s.Remote; r.URL != "" || r.Playwright || r.PerSession || r.TokenEnv != "" || len(r.Headers) > 0 {
		token, err := Env("remote.tokenEnv", r.TokenEnv)
		if err != nil {
			return cfg, err
		}
		cfg.Remote = &browser.Remote{URL: r.URL, Playwright: r.Playwright, Headers: r.Headers, Token: token, PerSession: r.PerSession}
	}
	if s.LogLevel != "" {
		var level slog.Level
		if err := level.UnmarshalText([]byte(s.LogLevel)); err != nil {
			return cfg, fmt.Errorf("logLevel %q is none of debug, info, warn, error", s.LogLevel)
		}
		cfg.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	}
	return cfg, cfg.Validate()
}

// Session returns the settings of each session, checked.
func (s *Settings) Session() (*browser.SessionOptions, error) {
	opts := &browser.SessionOptions{
		Device: s.Device, Viewport: browser.Size(s.Viewport), Scale: s.Scale, UserAgent: s.UserAgent,
		Locale: s.Locale, TimeZone: s.TimeZone, Dark: s.Dark, ReducedMotion: s.ReducedMotion,
		Headers: s.Headers, Trace: s.Trace, NavigationTimeout: s.NavigationTimeout,
	}
	if s.BasicAuth != (BasicAuth{}) {
		password, err := Env("basicAuth.passwordEnv", s.BasicAuth.PasswordEnv)
		if err != nil {
			return nil, err
		}
		opts.BasicAuth = &browser.BasicAuth{Origin: s.BasicAuth.Origin, Username: s.BasicAuth.Username, Password: password}
	}
	if s.State != "" {
		var err error
		if opts.State, err = browser.ReadState(s.State); err != nil {
			return nil, err
		}
	}
	return opts, opts.Validate()
}

var toolPrefix = regexp.MustCompile(`^[\w-]{1,40}$`)

// ToolOptions returns the settings of the tools, checked.
func (s *Settings) ToolOptions(session *browser.SessionOptions) (*tools.Options, error) {
	e := s.Extract
	opts := &tools.Options{
		Prefix: s.ToolPrefix, CoreOnly: s.Tools == "core", Session: session, Store: tools.Dir(s.Out),
		Secrets: slices.Sorted(maps.Keys(s.Secrets)), ExtractChars: e.MaxChars, ExtractTokens: e.MaxTokens,
	}
	var err error
	switch {
	case s.Tools != "core" && s.Tools != "all":
		err = fmt.Errorf("tools %q is neither core nor all", s.Tools)
	case !toolPrefix.MatchString(s.ToolPrefix):
		err = fmt.Errorf("toolPrefix %q must be 1 to 40 letters, digits, '_' or '-'", s.ToolPrefix)
	case e.MaxChars < 0 || e.MaxTokens < 0:
		err = fmt.Errorf("extract.maxChars and extract.maxTokens cannot be negative")
	case e.Provider != "" || e.Model != "":
		opts.Model, err = openai.New(openai.Config{Provider: e.Provider, Model: e.Model, BaseURL: e.BaseURL, APIKeyEnv: e.APIKeyEnv})
	}
	return opts, err
}
