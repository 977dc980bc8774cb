package settings

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
)

// load returns the settings of a command that has every flag.
func load(t *testing.T, file string, args ...string) *Settings {
	t.Helper()
	s, flags := Default(), pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, add := range []func(*pflag.FlagSet){s.BrowserFlags, s.PageFlags, s.BudgetFlags, s.ToolFlags} {
		add(flags)
	}
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := flags.Parse(append(args, "--config", path)); err != nil {
		t.Fatal(err)
	}
	if err := s.Load(flags); err != nil {
		t.Fatal(err)
	}
	s.file = ""
	return s
}

// sample returns one value that is not the row's default, as a flag and a file write it.
func sample(t *testing.T, row setting) (flag, file string) {
	t.Helper()
	switch field := row.field.(type) {
	case *string:
		return "text", "text"
	case *bool:
		return strconv.FormatBool(!*field), strconv.FormatBool(!*field)
	case *int, *int64, *float64:
		return "3", "3"
	case *time.Duration:
		return "90s", "1m30s"
	case *[]string:
		if row.repeated {
			return "a,b", `["a,b"]`
		}
		return "a,b", "[a, b]"
	case *map[string]string:
		return "A:b", "{A: b}"
	case *map[string]Secret:
		return "pin=PIN@a.test", "{pin: {env: PIN, domains: [a.test]}}"
	case *capabilities:
		return `{"a":{"b":["c"]}}`, "{a: {b: [c]}}"
	case *Location:
		return "-33.9,0", "{latitude: -33.9, longitude: 0}"
	case *Viewport:
		return "30x20", "{width: 30, height: 20}"
	}
	t.Fatalf("add a sample for %T", row.field)
	return "", ""
}

func TestEveryRowIsSetAlikeByFlagAndByFile(t *testing.T) {
	keyOfField := map[any]string{}
	for _, row := range Default().table() {
		t.Run(row.key, func(t *testing.T) {
			if other, taken := keyOfField[row.field]; taken {
				t.Errorf("%s sets the same field", other)
			}
			keyOfField[row.field] = row.key

			flag, file := sample(t, row)
			for _, name := range slices.Backward(strings.Split(row.key, ".")) {
				file = "{" + name + ": " + file + "}"
			}
			byFlag, byFile := load(t, "", "--"+row.flagName()+"="+flag), load(t, file)
			if given := byFlag.Given(); len(given) != 1 || given[row.key] == "" || !maps.Equal(given, byFile.Given()) {
				t.Errorf("the flag gave %q, and the file %q", given, byFile.Given())
			}
			unset := load(t, "")
			byFlag.given, byFile.given, unset.given = nil, nil, nil
			if !reflect.DeepEqual(byFlag, byFile) {
				t.Errorf("by flag %+v\nby file %+v", byFlag, byFile)
			}
			if reflect.DeepEqual(byFlag, unset) {
				t.Error("no field changed")
			}
		})
	}
}

func TestEveryRowIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	// A name under a section counts if the section is named on its line or at the head of its table.
	var places []string
	for block := range strings.SplitSeq(string(page), "\n\n") {
		head, _, _ := strings.Cut(block, "\n")
		for line := range strings.Lines(block) {
			places = append(places, head+line)
		}
	}
	mentions := func(place, name string) bool {
		return regexp.MustCompile("`" + regexp.QuoteMeta(name) + "[`:]").MatchString(place)
	}
	for _, row := range Default().table() {
		section, name, nested := strings.Cut(row.key, ".")
		if !slices.ContainsFunc(places, func(place string) bool {
			return mentions(place, row.key) || nested && mentions(place, section) && mentions(place, name)
		}) {
			t.Errorf("docs/configuration.md does not mention `%s`", row.key)
		}
	}
}

func TestAFlagIsItsKeyWithHyphens(t *testing.T) {
	for key, want := range map[string]string{
		"basicAuth.passwordEnv": "basic-auth-password-env",
		"extract.baseURL":       "extract-base-url",
		"ignoreHTTPSErrors":     "ignore-https-errors",
	} {
		if got := (setting{key: key}).flagName(); got != want {
			t.Errorf("%s has the flag %s, want %s", key, got, want)
		}
	}
}

func TestEachFormOfTheFileGivesItsKeys(t *testing.T) {
	for file, want := range map[string]map[string]string{
		"remote: ws://a.test":                       {"remote.url": "ws://a.test"},
		"headless:\nbudget:":                        {"headless": "true"},
		"<<: {diff: true, dark: true}\ndark: false": {"diff": "true", "dark": "false"},
		"budget: {<<: {name: &n 7}, text: *n}":      {"budget.name": "7", "budget.text": "7"},
	} {
		if got := load(t, file).Given(); !maps.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", file, got, want)
		}
	}
}

func TestALocationReachesAShellSession(t *testing.T) {
	held, err := ForShell(load(t, "", "--geolocation", "0, 0").Given())
	if err != nil || held.location.String() != "0,0" {
		t.Errorf("got %v, %v", held, err)
	}
	if new(Location).Set("48.2") == nil {
		t.Error("half a location was taken")
	}
}
