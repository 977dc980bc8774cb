package browser_test

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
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

func TestFirefoxKeepsOtherSitesInOtherProcesses(t *testing.T) {
	ctx, site := t.Context(), testsite.New(t)
	s := session(t, testbrowser.Open(t, firefox.Provider(), browser.Config{ActionTimeout: time.Second}), "a")
	site.Add("/ad", `<button>Handle</button><script>onmessage = () => { for (;;); }</script>`)
	must(s.Navigate(ctx, site.Add("/", `<button onmouseleave="this.append(' left')" onclick="this.append(' clicked'); frames[0].postMessage(0, '*')">Go</button><iframe src="{{other}}/ad"></iframe>`)))(t)
	must(s.Hover(ctx, "Go"))(t)
	wantText(t, must(s.Hover(ctx, "Handle"))(t).String(), "Go left")
	must(s.Click(ctx, "Go..."))(t) // the frame freezes
	wantText(t, must(s.Click(ctx, "Go..."))(t).String(), "clicked clicked", "iframe [busy]")
}

func TestFirefoxNamesAMissingClientCertificate(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog, server.TLS = log.New(io.Discard, "", 0), &tls.Config{ClientAuth: tls.RequireAnyClientCert, MinVersion: tls.VersionTLS13}
	server.StartTLS()
	defer server.Close()
	s := must(testbrowser.Open(t, firefox.Provider(), browser.Config{}).Session(t.Context(), "a", &browser.SessionOptions{IgnoreHTTPSErrors: true}))(t)
	wantError(t, errOf(s.Navigate(t.Context(), server.URL)), browser.ErrNavigationFailed, "client certificate")
}

func TestFirefoxProfileKeepsLoginsAndNoSettings(t *testing.T) {
	ctx, site, dir := t.Context(), testsite.New(t), filepath.Join(t.TempDir(), "new")
	first := testbrowser.Open(t, firefox.Provider(), browser.Config{Profile: dir, AllowedDomains: []string{"127.0.0.1"}, Args: []string{"--kiosk"}})
	s := must(first.Session(ctx, "a", &browser.SessionOptions{Dark: true, Permissions: []string{"notifications"}}))(t)
	wantText(t, must(s.Navigate(ctx, site.Add("/in", logIn+`<img src="{{other}}/img">`)))(t).String(), "was blocked")
	if site.Requests("localhost") != nil || procs.Descendants("--kiosk") == nil {
		t.Error("the other site was asked, or the switch was not passed on")
	}
	wantError(t, errOf(first.Session(ctx, "b", nil)), browser.ErrBrowserBusy, "profile")
	must(0, first.Close())(t)

	s = session(t, testbrowser.Open(t, firefox.Provider(), browser.Config{Profile: dir}), "a")
	const settings = `<script>document.write(' ', matchMedia('(prefers-color-scheme:dark)').matches, ' ', Notification.permission, ' ', typeof RTCPeerConnection)</script>`
	wantText(t, must(s.Navigate(ctx, site.Add("/show", showLogin+settings)))(t).String(), "c=kept stored false denied function")
	wantError(t, errOf(firefox.New(ctx, browser.Config{Args: []string{"--profile=x"}})), browser.ErrInvalidArgument, "--profile")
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
		site.Add("/pay", `<input aria-label=Card><button onclick="this.textContent = 'Paid'">Pay</button>`)
		s := session(t, b, "a")
		must(s.Navigate(t.Context(), site.Add("/", `<h1 id=h></h1><iframe src="{{other}}/pay"></iframe><script>new EventSource('/stream').onmessage = (e) => h.append(e.data)</script>`)))(t)
		must(s.Wait(t.Context(), browser.WaitOptions{Text: "Far"}))(t)
		wantText(t, must(s.Fill(t.Context(), "Card", "4242"))(t).String(), `value="4242"`)
		wantText(t, must(s.Click(t.Context(), "Pay"))(t).String(), "Paid")
		wantError(t, errOf(firefox.New(t.Context(), browser.Config{Remote: remote})), browser.ErrBrowserBusy, "restart")
		must(0, b.Close())(t)
		select {
		case <-hungUp:
		case <-time.After(30 * time.Second):
			t.Error("the page still runs")
		}
	}
}
