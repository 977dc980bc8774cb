package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/browser/browser/cmd/browserctl/internal/shell"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/tools"
)

// TestMain lets the test binary be the background process that commands start.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == shell.ServeCommand {
		main()
	}
	os.Exit(m.Run())
}

const shop = `<form onsubmit="basket.textContent = 'Found ' + search.value; return false"><input id=search aria-label=Search></form>
	<button onclick="basket.textContent = 'Basket: 1'">Add</button><p id=basket></p><textarea aria-label=Notes></textarea><input type=file aria-label=Order>`

// A terminal runs commands as a shell would, with sessions of its own.
type terminal struct {
	*testing.T
	runtime, url, executable string
}

func newTerminal(t *testing.T) *terminal {
	runtime, err := os.MkdirTemp("", "run") // a test's own folder has too long a path for a socket
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t, runtime, testsite.New(t).Add("/", shop), testbrowser.Executable(t)}
	t.Setenv("XDG_RUNTIME_DIR", runtime)
	t.Chdir(t.TempDir())
	t.Cleanup(func() {
		for _, place := range shell.Places() {
			place.Close(context.Background())
		}
		if err := os.Remove(runtime); err != nil {
			t.Errorf("a session has left something: %v", err)
		}
	})
	return term
}

func (t *terminal) expectWith(ctx context.Context, stdin string, status int, says string, args ...string) string {
	t.Helper()
	var output bytes.Buffer
	if got := run(ctx, args, strings.NewReader(stdin), &output, &output); got != status || !strings.Contains(output.String(), says) {
		t.Errorf("%q: want status %d with %q; got %d with\n%s", args, status, says, got, &output)
	}
	return output.String()
}

func (t *terminal) expect(status int, says string, args ...string) string {
	t.Helper()
	return t.expectWith(t.Context(), "", status, says, args...)
}

func (t *terminal) until(holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it has not come about")
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (t *terminal) open(says string, flags ...string) {
	t.Helper()
	t.expect(0, says, append([]string{"open", t.url, "--executable", t.executable}, flags...)...)
}

func TestASessionLastsBetweenCommands(test *testing.T) {
	t := newTerminal(test)
	t.expect(1, "SESSION_CLOSED: there is no session", "click", "e2")
	uploads := t.TempDir()
	t.open(`button "Add" [ref=e2]`, "--upload-dir", uploads, "--save-state", "login.json", "--viewport", "800x600")
	t.expect(0, `+ text "Basket: 1"`, "click", "e2")
	t.expectWith(t.Context(), "\ufeffit's\n  $HOME\n", 0, `value="it's\n  $HOME\n"`, "fill", "e3", "-")
	t.expectWith(t.Context(), "tea\r\n", 0, `value="tea"`, "fill", "e1", "-")
	t.expect(0, `value="-"`, "fill", "e1", "--", "-")
	t.expect(0, `value="-0.5"`, "fill", "e1", "-0.5", "--slowly")
	t.expect(2, "put --", "fill", "e1", "-minus")
	t.expect(0, `"result":{"e2":{"found":true`, "measure", "e2", "--json")
	t.expect(1, "REF_NOT_FOUND", "hover", "e99")
	t.expect(1, "EVALUATE_DISABLED", "evaluate", "1")
	t.expect(2, "write: browserctl fill REF TEXT", "fill", "e1", "green", "tea")
	t.expect(1, "other values for --allowed-domains", "reload", "--allowed-domains", "a.test")
	t.expect(0, "Refs:", "snapshot", "--viewport", "800x600", "--diff")
	t.expect(0, `default "Case" `+t.url, "sessions")
	t.expect(0, "default\n", "__complete", "click", "--session", "")

	saved, _ := filepath.Abs("login.json")
	t.Chdir(uploads)
	if err := os.WriteFile("order.txt", []byte("tea"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.expect(0, "order.txt", "upload", "e4", "order.txt")
	if path := strings.TrimSpace(t.expect(0, ".png", "screenshot")); !exists(path) {
		t.Errorf("%q is not in this shell's folder", path)
	}

	interrupted, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	t.expectWith(interrupted, "", 1, "CANCELED", "wait", "--ms", "60000")
	t.expect(0, "Basket: 1", "snapshot")
	if t.expect(0, "closed", "close"); !exists(saved) {
		t.Error("the login was not saved")
	}
}

func TestFirstCommandsThatRaceShareOneSession(test *testing.T) {
	t := newTerminal(test)
	var racers sync.WaitGroup
	for range 4 {
		racers.Go(func() { t.open("Add") })
	}
	racers.Wait()
	t.open("[ref=e18]") // the fifth page of one session
}

func TestAnIdleSessionLeavesNothing(test *testing.T) {
	t := newTerminal(test)
	t.open("Add", "--idle-timeout", "100ms")
	t.until(func() bool { return len(shell.Places()) == 0 })
	t.expect(1, "idle too long", "snapshot")
}

func TestASaveThatFailsWithNobodyThereIsToldToTheNextCommand(test *testing.T) {
	t := newTerminal(test)
	t.Setenv("TMPDIR", t.runtime)
	t.open("Add", "--save-state", "auth/login.json", "--idle-timeout", "2s")
	if err := os.Mkdir("auth/login.json", 0o700); err != nil {
		t.Fatal(err)
	}
	t.until(func() bool { return strings.Contains(t.expect(0, "default", "sessions"), "something to tell") })
	_, rescued, _ := strings.Cut(t.expect(1, "SAVE_FAILED", "close"), "it is in ")
	if rescued, _, _ = strings.Cut(rescued, " instead"); os.Remove(rescued) != nil {
		t.Errorf("there is no %q", rescued)
	}
	t.expect(0, "There is no session", "close")
	t.expect(1, "INVALID_ARGUMENT: the login state could not be saved", "open", t.url, "--save-state", "auth/login.json")
}

func TestAFailedStartCanBeCorrected(test *testing.T) {
	t := newTerminal(test)
	t.expect(1, "NO_BROWSER", "open", t.url, "--executable", "./mistyped")
	t.expect(1, "there is no session", "snapshot")
	t.open("Add")
}

// hold starts the session's process, with no browser yet.
func (t *terminal) hold() *exec.Cmd {
	held := exec.CommandContext(t.Context(), os.Args[0], shell.ServeCommand, "default")
	held.Stdin = strings.NewReader("{}")
	said, _ := held.StdoutPipe()
	if err := held.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.ReadAll(said)
	return held
}

func TestAKilledSessionIsTold(test *testing.T) {
	t := newTerminal(test)
	held := t.hold()
	_ = held.Process.Kill()
	_ = held.Wait()
	t.expect(1, "was killed", "click", "e1")
	t.open("Note: the last session's process was killed")
}

func TestAFolderThatOthersCanEnterIsRefused(test *testing.T) {
	t := newTerminal(test)
	t.open("Add")
	folders, _ := filepath.Glob(filepath.Join(t.runtime, "*"))
	defer os.Chmod(folders[0], 0o700) //nolint:errcheck // else the clean-up fails
	if err := os.Chmod(folders[0], 0o755); err != nil {
		t.Fatal(err)
	}
	t.expect(1, "only you can enter", "snapshot")
}

var shellWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

func words(line string) (words []string) {
	for _, word := range shellWord.FindAllString(line, -1)[1:] {
		if word[0] == '\'' || word[0] == '"' {
			word = word[1 : len(word)-1]
		}
		words = append(words, word)
	}
	return words
}

func TestTheSkillsCommandsRun(test *testing.T) {
	t := newTerminal(test)
	text := t.expect(0, "---\nname: browser\n", "skill")
	if len(text) > 3500 { // at 3.6 characters a token
		t.Errorf("the skill has %d characters", len(text))
	}
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "browserctl ") {
			continue
		}
		args := words(strings.ReplaceAll(line, "http://localhost:3000/", t.url))
		if output := t.expect(0, "", append(args, "--executable", t.executable)...); strings.Contains(output, "verdict: fail") {
			t.Errorf("%s%s", line, output)
		}
	}
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	root := newRoot(nil)
	for _, tool := range tools.New(nil, nil).List() {
		if cmd, _, err := root.Find([]string{strings.ReplaceAll(strings.TrimPrefix(tool.Name, toolPrefix), "_", "-")}); err != nil || cmd == root {
			t.Errorf("%s is no command", tool.Name)
		}
	}
	for _, cmd := range root.Commands() {
		if cmd.Example == "" && !cmd.Hidden {
			t.Errorf("%s has no example", cmd.Name())
		}
		if tool, ok := toolNamed(cmd.Name()); ok {
			checkExample(t, cmd, tool)
		}
	}
}

func checkExample(t *testing.T, cmd *cobra.Command, tool tools.Tool) {
	line, _, _ := strings.Cut(cmd.Example, "\n")
	if err := cmd.ParseFlags(words(line)[1:]); err != nil {
		t.Errorf("%s: %v", line, err)
	}
	got, err := shell.SyntaxOf(tool).Arguments(cmd.Flags(), nil)
	var have, want any
	if err != nil || json.Unmarshal(got, &have) != nil || json.Unmarshal(tool.Example, &want) != nil || !reflect.DeepEqual(have, want) {
		t.Errorf("%s gives %s, %v", line, got, err)
	}
}
