package browser_test

import (
	"bytes"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/chromedp"
)

func TestAnErrorSaysWhetherInputMayHaveBeenSent(t *testing.T) {
	ctx, s := t.Context(), session(t, testbrowser.Open(t, chromedp.Provider(), browser.Config{}), "a")
	page := must(s.Navigate(ctx, testsite.New(t).Add("/", `<button>Go</button><p onclick="innerHTML += ''; document.activeElement.blur()"><input aria-label=Title>`)))(t)
	click := browser.Step{Action: "click", Ref: page.Ref("button", "Go")}
	stale := browser.Step{Action: "click", Ref: "e99"}
	for name, c := range map[string]struct {
		err  error
		sent bool
	}{
		"a stale ref":             {errOf(s.Do(ctx, stale)), false},
		"the first of a batch":    {errOf(s.Batch(ctx, stale, click)), false},
		"the second of a batch":   {errOf(s.Batch(ctx, click, stale)), true},
		"a wait":                  {errOf(s.Wait(ctx, browser.WaitOptions{Text: "never", Time: 1e6})), false},
		"a button is not a field": {errOf(s.Fill(ctx, click.Ref, "Assam")), false},
	} {
		if c.err == nil || errors.Is(c.err, browser.ErrInputSent) != c.sent {
			t.Errorf("%s: the error is %v, and sent should be %v", name, c.err, c.sent)
		}
	}
	err := errOf(s.Fill(ctx, page.Ref("textbox", "Title"), "Assam"))
	if wantError(t, err, browser.ErrRefNotFound, "input may have been sent"); !errors.Is(err, browser.ErrInputSent) {
		t.Error(err)
	}
	wantText(t, must(s.Do(ctx, browser.Step{Action: "click", Ref: click.Ref, Key: "x"}))(t).String(), "Note: click takes no key")
}

func TestNoLogTraceOrRecordingHasAPassword(t *testing.T) {
	ctx, site, dir := t.Context(), testsite.New(t), t.TempDir()
	var log bytes.Buffer
	b := testbrowser.Open(t, chromedp.Provider(), browser.Config{Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	opts := &browser.SessionOptions{Trace: filepath.Join(dir, "trace.html"), Record: filepath.Join(dir, "errand_test.go")}
	s := must(b.Session(ctx, "a", opts))(t)
	site.Add("/frame", `<input type=password aria-label=Framed>`)
	url := site.Add("/", `<input aria-label=User onkeyup="if (event.key === 'Enter') word.focus()"><form method=post><input id=word type=password aria-label=Word></form><input aria-label=Late onfocus="type = 'password'">
		<img src=/status/404><iframe src="{{other}}/frame"></iframe>`)
	withPassword := func(url string) string { return strings.Replace(url, "//", "//kim:hush-in-url@", 1) }

	page := must(s.Navigate(ctx, withPassword(url)))(t)
	must(s.Press(ctx, page.Ref("textbox", "User"), "k"))(t)
	must(s.TypeAtCaret(ctx, "", "im\nhush-after-enter"))(t)
	must(s.Click(ctx, page.Ref("textbox", "Framed")))(t)
	for _, key := range "¶¤§" {
		must(s.Press(ctx, "", string(key)))(t)
	}
	must(s.Fill(ctx, page.Ref("textbox", "Late"), "hush"))(t)
	must(s.Type(ctx, page.Ref("textbox", "Word"), "hush-slowly"))(t)
	must(s.TypeAtCaret(ctx, "", "hush-and-send\n"))(t)
	must(s.OpenTab(ctx, withPassword(strings.Replace(url, site.URL, site.Other, 1))))(t)
	failures := errors.Join(
		errOf(s.Batch(ctx, browser.Step{Action: "press", Ref: "e99", Key: "¶"})), errOf(s.Fill(ctx, "e99", "hush-for-nothing")),
		errOf(s.Navigate(ctx, withPassword("http://127.0.0.1:1/"))), errOf(s.Navigate(ctx, "kim:hush-without-scheme@127.0.0.1")),
	)
	if err := b.Close(); err != nil {
		t.Fatal(err)
	}

	trace, recording := string(must(os.ReadFile(opts.Trace))(t)), string(must(os.ReadFile(opts.Record))(t))
	for name, text := range map[string]string{"log": log.String(), "trace": trace, "recording": recording, "errors": failures.Error()} {
		for line := range strings.Lines(text) {
			if strings.Contains(line, "hush") || strings.ContainsAny(line, "¶¤§") {
				t.Errorf("%s: %.300s", name, line)
			}
		}
	}
	wantText(t, trace, "press k in textbox")
	wantText(t, recording, `Press("k")`, `"http://kim:"+os.Getenv("PASSWORD")`, `Type(os.Getenv(`, `+ "\n"`)
}

func TestClosingTheBrowserLetsGo(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		b, site := testbrowser.Open(t, p, browser.Config{}), testsite.New(t)
		s, err := b.Session(t.Context(), "a", nil)
		if err != nil {
			t.Fatal(err)
		}
		page := site.Add("/", `<script>onkeyup = () => { const call = new XMLHttpRequest(); call.open('GET', '/up', false); call.send() }</script>`)
		_, err = s.Batch(t.Context(), browser.Step{Action: "navigate", URL: page}, browser.Step{Action: "hold", Key: "x"})
		if err = errors.Join(err, b.Close()); err != nil || !slices.Contains(site.Requests("127.0.0.1"), "/up") {
			t.Errorf("the page saw no keyup (%v)", err)
		}
	})
}

func TestAOneTimeCodeIsEnteredAndNeverShown(t *testing.T) {
	const seed = "JBSWY3DPEHPK3PXP"
	ctx, site, sent := t.Context(), testsite.New(t), make(chan string, 1)
	site.Handle("/code", func(_ http.ResponseWriter, r *http.Request) { sent <- r.URL.RawQuery })
	secrets := map[string]browser.Secret{"otp": {Value: "otpauth://totp/?period=2&secret=" + seed, TOTP: true}}
	s := session(t, testbrowser.Open(t, chromedp.Provider(), browser.Config{Secrets: secrets}), "a")
	for name, fields := range map[string]string{
		"one field": `<input aria-label=Code>`,
		"six boxes": `<input aria-label=Code maxlength=1>` + strings.Repeat(`<input maxlength=1>`, 5),
	} {
		must(s.Navigate(ctx, site.Add("/", `<p id=echo></p><form oninput="const code = [...this].map((box) => box.value).join('')
			if (event.target.maxLength === 1) event.target.nextElementSibling?.focus()
			if (code.length === 6) fetch('/code?' + code), echo.append(code.slice(0, 3) + ' ' + code.slice(3))">`+fields+`</form>`)))(t)
		view := must(s.Type(ctx, "Code", "{{secret:otp}}"))(t).String()
		code := <-sent
		if valid, _ := totp.ValidateCustom(code, seed, time.Now(), totp.ValidateOpts{Period: 2, Skew: 10, Digits: 6}); !valid {
			t.Errorf("%s: the site got %q", name, code)
		}
		if wantText(t, view, `text "{{secret:otp}}"`); regexp.MustCompile(`value="\d`).MatchString(view) {
			t.Errorf("%s: the view has digits:\n%s", name, view)
		}
	}
}
