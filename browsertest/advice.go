package browsertest

import (
	"strings"

	"github.com/browser/browser/internal/lazy"
)

// advice pairs what the library tells a model, whose wording is released, with the same for a test. A test keeps the first half true.
var advice = []string{
	"; take a snapshot to see what the page needs", "",
	"; take a snapshot to see the page", "",
	"; take a new snapshot", "",
	"; snapshot shows what has loaded", "",
	"; snapshot reads a further one by its ref", "",
	"; snapshot with its ref lists them", "",
	"; wait, then try again", "",
	"; wait, or navigate elsewhere", "",
	"; a dialog drawn by the page has refs in the snapshot", `; one that the page draws is found by Role("dialog", "")`,
	" For the rest: scroll, find, or snapshot with maxChars or a ref.", "",
	" For the rest, snapshot with maxChars or a ref.", "",
	"answer it with dialog", "answer it with AnswerDialog",
	"; to see it, use wait", "; an Expect method waits for it",
	"; navigate to go on", "; Goto loads a page again",
	"; navigate to start again", "; Goto loads a page again",
	", and tabs lists them", "",
	"use upload on", "use Upload on",
	"upload gives it one, in a browser that was started with UploadDirs (--upload-dir)", "Upload gives it one, if Options.Browser has UploadDirs",
	"UploadDirs (--upload-dir)", "Config.UploadDirs",
	"; pdf prints the page", "; Session().Print prints the page",
	"; click it instead", "; use Click",
	"; use fill to replace it", "; use Fill to replace it",
	"; with slowly, a code", "; with Type, a code",
	"and use click_at", `and use Do(browser.Step{Action: "click_at"})`,
	"the user can set IgnoreHTTPSErrors (--ignore-https-errors)", "set Options.TLS",
	"use snapshot, find or read, or set AllowEvaluate (--allow-evaluate)", "set Config.AllowEvaluate for Options.Browser",
	"set NoSandbox (--no-sandbox)", "set BROWSERTEST_NO_SANDBOX=1",
}

// ownWords matches what is quoted, which is the page's text, or else what lies between.
var ownWords = lazy.Regexp(`"(?:[^"\\\n]|\\.)*"|[^"]+`)

// inTestsWords makes the library's advice name methods and not tools.
func inTestsWords(text string) string {
	replacer := strings.NewReplacer(advice...)
	return ownWords().ReplaceAllStringFunc(text, func(part string) string {
		if part[0] == '"' {
			return part
		}
		return replacer.Replace(part)
	})
}
