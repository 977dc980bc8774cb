//go:build playwright

package browsertest_test

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser/internal/testbrowser"
)

// TestPlaywrightAgrees runs the other half of each trial. "make table" installs what it needs.
func TestPlaywrightAgrees(t *testing.T) {
	dir, _ := filepath.Abs("../.tools/table")
	spec, passes := "import { test, expect } from '@playwright/test';\n", map[string]bool{}
	eachTrial(func(name string, s sheet, tr trial) {
		if tr.theirs == "" {
			return
		}
		server := httptest.NewServer(s.handler())
		t.Cleanup(server.Close)
		start := "await page.goto('');"
		if strings.HasPrefix(s.name, "clock") {
			start = fmt.Sprintf("await page.clock.install({time: %d}); %s", tableClock.UnixMilli(), start)
		}
		spec += fmt.Sprintf("test.extend({baseURL: %q})(%q, async ({page, context}) => { %s\n%s\n});\n", server.URL, name, start, tr.theirs)
		passes[name] = tr.fails == "" != strings.HasPrefix(tr.theirs, differs)
	})
	config := fmt.Sprintf(`export default {fullyParallel: true, workers: 2, reporter: 'json', expect: {timeout: 1000},
		use: {actionTimeout: 3000, timezoneId: 'UTC', launchOptions: {executablePath: %q}}}`, testbrowser.Executable(t))
	for name, text := range map[string]string{"table.spec.mjs": spec, "playwright.config.mjs": config} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.CommandContext(t.Context(), filepath.Join(dir, "node_modules/.bin/playwright"), "test", "-c", dir).Output()
	var report struct {
		Suites []struct {
			Specs []struct {
				Title string
				OK    bool
				Tests []struct {
					Results []struct{ Error struct{ Message string } }
				}
			}
		}
	}
	if json.Unmarshal(output, &report) != nil || len(report.Suites) != 1 || len(report.Suites[0].Specs) != len(passes) {
		t.Fatalf("%v\n%.5000s", err, output)
	}
	for _, s := range report.Suites[0].Specs {
		message := s.Tests[0].Results[0].Error.Message
		if s.OK != passes[s.Title] {
			t.Errorf("%s: it has passed: %v. %s", s.Title, s.OK, message)
		} else if !s.OK {
			t.Logf("%s fails as it should: %.100q", s.Title, message)
		}
	}
}
