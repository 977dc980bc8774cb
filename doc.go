// Package browser drives a real browser through accessibility snapshots with
// stable refs, for AI agents and test harnesses.
//
//	b, err := chromedp.New(ctx, browser.Config{AllowedDomains: []string{"example.com"}})
//	defer b.Close()
//	s, err := b.Session(ctx, "agent-7", nil)
//	page, err := s.Navigate(ctx, "https://example.com/")
//	page, err = s.Click(ctx, `link "Learn more"`)
//	fmt.Println(page)
//
// # Providers
//
// Packages providers/chromedp, providers/playwright and providers/firefox each make a
// [Browser], so a program swaps them and changes nothing else. The two for Chromium give
// the same bytes for the same page. This package links none, and [Open] takes any provider.
//
// # Snapshots and refs
//
// A [Snapshot] has one element a line, and a ref such as e2 for each control. A
// ref is one node with one role and name. When any of those changes, the ref
// fails with [ErrRefNotFound]; it never moves to a look-alike.
//
// # Targets
//
// Every parameter that takes a ref takes a target too, written as a snapshot writes the
// element: button "Save", a name alone, or row "Lot 21" > button "Edit" for one within
// another. The call waits for a match. It never acts on a part of a name, nor on one
// of several matches, which is [ErrAmbiguousTarget]. [Target] builds one from any text.
//
// # Actions
//
// An action uses real input, and fails with the reason if a person could not
// have done it. It then waits for what it set going, such as requests, short
// timers and navigations, and returns the page as that left it. It does not
// wait for clocks, polling or streams. An action that may have been sent is
// never repeated.
//
// # Scraping and PDFs
//
// With [SessionOptions.NoViews] an action does not read the page. [Session.EvaluateInto], [Session.Query],
// [Session.HTML] and [Session.Responses] get its data, and [Session.Show] and [Session.Print] make a PDF of any HTML.
//
// # Errors
//
// Every error starts with a code, says what to do next, and matches one of the
// Err values with [errors.Is]. The session carries on after all but [ErrSessionClosed].
// One that also matches [ErrInputSent] came after the page may have had input.
//
// # Related packages
//
// Package tools offers a browser to a model, package observe gives verdicts and
// files to a pipeline, and package browsertest is for go test.
package browser
