package browser_test

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/procs"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/providers/firefox"
)

func TestFirefoxOutlivesNeitherCloseNorItsProgram(t *testing.T) {
	if executable := os.Getenv("VICTIM_EXECUTABLE"); executable != "" {
		session(t, testbrowser.Open(t, firefox.Provider(), browser.Config{Executable: executable}), "a")
		fmt.Println("ready")
		time.Sleep(time.Minute)
	}
	executable, watch := testbrowser.Firefox(t), privateTemp(t)
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	victim.Env = append(os.Environ(), "VICTIM_EXECUTABLE="+executable)
	output := must(victim.StdoutPipe())(t)
	must(0, victim.Start())(t)
	wantText(t, must(bufio.NewReader(output).ReadString('\n'))(t), "ready")
	running := procs.Descendants()
	must(0, victim.Process.Kill())(t)
	_ = victim.Wait()
	awaitExit(t, running)

	b := testbrowser.Open(t, firefox.Provider(), browser.Config{})
	done, nothingLeft := stuck(t, testsite.New(t), session(t, b, "a")), watch()
	must(0, b.Close())(t)
	wantError(t, <-done, browser.ErrSessionClosed)
	nothingLeft()
}

func TestFirefoxSurvivesAKilledTabAndAKilledBrowser(t *testing.T) {
	site := testsite.New(t)
	s := session(t, testbrowser.Open(t, firefox.Provider(), browser.Config{}), "a")
	done := stuck(t, site, s)
	kill(t, procs.Tabs())
	wantError(t, <-done, browser.ErrBrowserCrashed)
	site = testsite.New(t) // Firefox would queue the same request behind the dead tab's
	done = stuck(t, site, s)
	kill(t, procs.Browsers())
	wantError(t, <-done, browser.ErrBrowserCrashed, "state was lost")
	wantText(t, must(s.Navigate(t.Context(), site.URL))(t).String(), "state was lost", `button "Go"`)
}

func TestRemoteFirefox(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), testbrowser.Firefox(t), "--headless", "--no-remote", "--profile", t.TempDir(), "--remote-debugging-port", "0")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lines := bufio.NewScanner(must(cmd.StderrPipe())(t))
	must(0, cmd.Start())(t)
	defer func() {
		running := procs.Descendants()
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
		awaitExit(t, running)
	}()
	remote := &browser.Remote{}
	for remote.URL == "" && lines.Scan() {
		if _, address, ok := strings.Cut(lines.Text(), "ws://"); ok {
			remote.URL = "ws://" + address
		}
	}
	wantError(t, errOf(firefox.New(t.Context(), browser.Config{Remote: remote, AllowedDomains: []string{"127.0.0.1"}})), browser.ErrPolicyUnenforceable)
	// A second connection needs the first to have ended its session.
	for range 2 {
		b := must(firefox.New(t.Context(), browser.Config{Remote: remote}))(t)
		site, hungUp := testsite.New(t), make(chan struct{})
		site.Handle("/stream", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: Far\n\n")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
			close(hungUp)
		})
		s := session(t, b, "a")
		must(s.Navigate(t.Context(), site.Add("/", `<h1 id=h></h1><script>new EventSource('/stream').onmessage = (e) => h.append(e.data)</script>`)))(t)
		must(s.Wait(t.Context(), browser.WaitOptions{Text: "Far"}))(t)
		must(0, b.Close())(t)
		select {
		case <-hungUp:
		case <-time.After(30 * time.Second):
			t.Error("the page still runs")
		}
	}
}
