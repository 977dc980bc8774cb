package settings

import (
	"strings"

	"github.com/browser/browser/internal/builtin"
)

// A setting is one row of the table.
type setting struct {
	// key is its name in the file, with a dot after a section. Keys are never renamed.
	key string
	// flag is needed only if it is not the key with hyphens.
	flag string
	// group says which commands have the flag. Every command reads every key.
	group group
	// field points at what it sets: one of the types in addFlag, or a pflag.Value
	// that YAML can also decode into.
	field any
	// repeated makes each use of a list's flag one entry, commas and all.
	repeated bool
	// choices are offered by completion. Checking the value is left to its user.
	choices []string
	// path says whether the value depends on the working folder.
	path pathKind
	// help has the name of the flag's value in backquotes.
	help string
}

type pathKind int

const (
	notPath pathKind = iota
	plainPath
	program // a path, or a bare name that is looked for in PATH
)

// A group is the flags that a command takes or leaves together.
type group int

const (
	browserGroup group = iota // every command
	pageGroup                 // those that load pages
	outGroup                  // those, and the others that write artifacts
	budgetGroup               // those that give snapshots
	toolGroup                 // those that offer the tools
	mcpGroup                  // the MCP server alone
)

// table declares every setting, bound to the fields of s.
func (s *Settings) table() []setting {
	config, session := &s.config, &s.session
	return []setting{
		{key: "provider", group: browserGroup, field: &config.Provider, choices: builtin.Names(),
			help: "one of " + strings.Join(builtin.Names(), ", ")},
		{key: "executable", group: browserGroup, field: &config.Executable, path: program,
			help: "`path` of the browser or of a script that starts it (default: the first found)"},
		{key: "channel", group: browserGroup, field: &config.Channel, choices: []string{"chromium", "chrome", "msedge"},
			help: "search only for chromium, chrome or msedge"},
		{key: "headless", group: browserGroup, field: &s.headless,
			help: "hide the browser's windows; --headless=false shows them"},
		{key: "noSandbox", group: browserGroup, field: &config.NoSandbox,
			help: "turn Chromium's sandbox off"},
		{key: "profile", group: browserGroup, field: &config.Profile, path: plainPath,
			help: "`folder` of a lasting profile, which keeps logins; for one session at a time"},
		{key: "args", flag: "browser-arg", group: browserGroup, field: &config.Args, repeated: true,
			help: "further `switch` for the browser, as in --browser-arg=--disable-gpu; may be repeated"},
		{key: "launchTimeout", group: browserGroup, field: &config.LaunchTimeout,
			help: "limit on starting a browser, or on waiting for a remote one (default 30s)"},
		{key: "remote.url", flag: "remote", group: browserGroup, field: &s.remote.URL,
			help: "`URL` of a browser to connect to in place of starting one"},
		{key: "remote.playwright", group: browserGroup, field: &s.remote.Playwright,
			help: "the remote URL is a Playwright server, not a CDP endpoint"},
		{key: "remote.webdriver", group: browserGroup, field: &s.remote.WebDriver,
			help: "the remote URL is a WebDriver server, such as a Selenium Grid"},
		{key: "remote.capabilities", group: browserGroup, field: (*capabilities)(&s.remote.Capabilities),
			help: "further capabilities for a WebDriver server"},
		{key: "remote.tokenEnv", group: browserGroup, field: &s.remoteTokenEnv,
			help: "environment `variable` with the remote's bearer token"},
		{key: "remote.headers", flag: "remote-header", group: browserGroup, field: &s.remote.Headers,
			help: "header for the remote connection; may be repeated"},
		{key: "remote.perSession", group: browserGroup, field: &s.remote.PerSession,
			help: "open one remote connection for each session"},
		{key: "remote.attach", group: browserGroup, field: &s.remote.Attach,
			help: "work in the remote browser's own tabs and logins, or with no URL in your everyday Chrome's"},
		{key: "logLevel", group: browserGroup, field: &s.logLevel, choices: []string{"debug", "info", "warn", "error"},
			help: "log to stderr at debug, info, warn or error (default: silent)"},

		{key: "allowedDomains", group: pageGroup, field: &config.AllowedDomains,
			help: "the only `hosts`, with their subdomains, that any request may go to"},
		{key: "resourceDomains", group: pageGroup, field: &config.ResourceDomains,
			help: "further `hosts` for scripts, images, frames and fetches; * for any"},
		{key: "denyPrivateAddresses", group: pageGroup, field: &config.DenyPrivateAddresses,
			help: "refuse loopback, private and link-local addresses"},
		{key: "proxy", group: pageGroup, field: &config.Proxy,
			help: "`URL` of an upstream http, https or socks5 proxy"},
		{key: "secrets", flag: "secret", group: pageGroup, field: &s.secrets,
			help: "make {{secret:NAME}} enter an environment variable's value; may be repeated"},
		{key: "navigationTimeout", group: pageGroup, field: &config.NavigationTimeout,
			help: "limit on loading a page (default 30s; 15s for observations)"},
		{key: "actionTimeout", group: pageGroup, field: &config.ActionTimeout,
			help: "limit on waiting for an element to be usable (default 5s)"},
		{key: "dialogs", group: pageGroup, field: (*string)(&config.Dialogs), choices: []string{"ask", "accept", "dismiss"},
			help: "ask, accept or dismiss confirm and prompt dialogs (default ask)"},

		{key: "viewport", group: pageGroup, field: (*Viewport)(&session.Viewport),
			help: "size of the page (default 1280x800)"},
		{key: "device", group: pageGroup, field: &session.Device, choices: []string{"desktop", "phone", "tablet"},
			help: "desktop, phone or tablet"},
		{key: "scale", group: pageGroup, field: &session.Scale,
			help: "device pixels to a CSS pixel (default 1)"},
		{key: "userAgent", group: pageGroup, field: &session.UserAgent,
			help: "the User-Agent that pages see"},
		{key: "locale", group: pageGroup, field: &session.Locale,
			help: "language `tag`, such as de-DE"},
		{key: "timeZone", group: pageGroup, field: &session.TimeZone,
			help: "IANA `name`, such as Europe/Berlin"},
		{key: "dark", group: pageGroup, field: &session.Dark,
			help: "prefer a dark colour scheme"},
		{key: "reducedMotion", group: pageGroup, field: &session.ReducedMotion,
			help: "prefer reduced motion"},
		{key: "permissions", group: pageGroup, field: &session.Permissions,
			help: "`names` of permissions to grant pages, such as camera,notifications"},
		{key: "geolocation", group: pageGroup, field: &s.location,
			help: "where pages are told that the user is, in degrees; implies its permission"},
		{key: "headers", flag: "header", group: pageGroup, field: &session.Headers,
			help: "header for every request; may be repeated"},
		{key: "basicAuth.origin", group: pageGroup, field: &s.basicAuth.Origin,
			help: "the `origin` whose HTTP authentication to answer"},
		{key: "basicAuth.username", group: pageGroup, field: &s.basicAuth.Username,
			help: "the user `name` for it"},
		{key: "basicAuth.passwordEnv", group: pageGroup, field: &s.passwordEnv,
			help: "environment `variable` with the password for it"},
		{key: "ignoreHTTPSErrors", flag: "ignore-https-errors", group: pageGroup, field: &session.IgnoreHTTPSErrors,
			help: "accept any certificate, such as a test server's own"},
		{key: "state", group: pageGroup, field: &s.stateFile, path: plainPath,
			help: "`file` of login state to start from, in Playwright's storage-state format"},
		{key: "trace", group: pageGroup, field: &session.Trace, path: plainPath,
			help: "HTML `file` to record each step in"},

		{key: "out", group: outGroup, field: &s.Out, path: plainPath,
			help: "`folder` for artifacts"},

		{key: "budget.nodes", group: budgetGroup, field: &config.Budget.Nodes,
			help: "lines in a snapshot (default 500)"},
		{key: "budget.chars", group: budgetGroup, field: &config.Budget.Chars,
			help: "characters in a snapshot (default 30000)"},
		{key: "budget.name", group: budgetGroup, field: &config.Budget.Name,
			help: "characters in a name (default 120)"},
		{key: "budget.text", group: budgetGroup, field: &config.Budget.Text,
			help: "characters in a text (default 300)"},

		{key: "tools", group: mcpGroup, field: &s.toolSet, choices: []string{"core", "all"},
			help: "core or all"},
		{key: "toolPrefix", group: mcpGroup, field: &s.tools.Prefix,
			help: "start of every tool's name"},
		{key: "sessionArgument", group: mcpGroup, field: &s.SessionArgument,
			help: "give every tool a session argument, so that conversations which share the process share no tabs or logins"},
		{key: "diff", group: toolGroup, field: &config.Diff,
			help: "make actions return only what changed, when that is shorter (default in a shell session)"},
		{key: "compact", group: toolGroup, field: &config.Compact,
			help: "write views in the form that costs a model the fewest tokens; implies --diff"},
		{key: "watch", group: toolGroup, field: &s.Watch,
			help: "let a person watch and take over, by the link that browserctl watch prints; adds the tool handoff"},
		{key: "saveState", group: toolGroup, field: &s.SaveState, path: plainPath,
			help: "`file` to write the login state to when the session ends"},
		{key: "record", group: toolGroup, field: &session.Record, path: plainPath,
			help: "`file` in which to write the session: a .json for replay, or a _test.go for browsertest"},
		{key: "allowEvaluate", group: toolGroup, field: &config.AllowEvaluate,
			help: "let the model run JavaScript"},
		{key: "uploadDirs", flag: "upload-dir", group: toolGroup, field: &config.UploadDirs, repeated: true, path: plainPath,
			help: "`folder` that uploads may come from; may be repeated"},
		{key: "downloadDir", group: toolGroup, field: &config.DownloadDir, path: plainPath,
			help: "`folder` for downloads (default: downloads in the artifact folder)"},
		{key: "maxDownloadBytes", group: toolGroup, field: &config.MaxDownloadBytes,
			help: "how much one session may download in all (default 1 GiB)"},
		{key: "maxSessions", group: mcpGroup, field: &config.MaxSessions,
			help: "open sessions at a time (default: no limit; 8 with --http or --session-argument)"},
		{key: "idleTimeout", group: toolGroup, field: &config.IdleTimeout,
			help: "close a session after so long without a call (default: never; 10m with --http or --session-argument; 30m in a shell)"},
		{key: "extract.provider", group: toolGroup, field: &s.model.Provider, choices: []string{"openai", "deepseek", "ollama", "openai-compatible"},
			help: "openai, deepseek, ollama or openai-compatible, for the extract tool"},
		{key: "extract.model", group: toolGroup, field: &s.model.Model,
			help: "the model's `name`"},
		{key: "extract.baseURL", group: toolGroup, field: &s.model.BaseURL,
			help: "`URL` of the model's endpoint"},
		{key: "extract.apiKeyEnv", group: toolGroup, field: &s.model.APIKeyEnv,
			help: "environment `variable` with the model's key"},
		{key: "extract.maxChars", group: toolGroup, field: &s.tools.ExtractChars,
			help: "characters of the page that the model gets (default 20000)"},
		{key: "extract.maxTokens", group: toolGroup, field: &s.tools.ExtractTokens,
			help: "tokens that the model may answer with (default 2000)"},
	}
}
