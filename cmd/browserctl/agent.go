package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/browser/browser"
	"github.com/browser/browser/cmd/browserctl/internal/login"
	"github.com/browser/browser/cmd/browserctl/internal/settings"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/mcpserver"
)

const (
	owner          = "browserctl"
	defaultAddress = "127.0.0.1:8931"
)

func (a *app) snapshot() *cobra.Command {
	var opts browser.SnapshotOptions
	cmd := &cobra.Command{
		Use:     "snapshot URL",
		Short:   "Print a page as an agent sees it",
		Example: "  browserctl snapshot https://example.com/",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, b := cmd.Context(), &lazyBrowser{config: a.config}
			defer b.Close()
			s, err := b.Session(ctx, owner, a.session)
			if err != nil {
				return failing(err)
			}
			page, err := s.Navigate(ctx, args[0])
			if err == nil && opts != (browser.SnapshotOptions{}) {
				notes := page.Notes
				if page, err = s.Snapshot(ctx, &opts); err == nil {
					page.Notes = notes
				}
			}
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), page)
			}
			return failing(err)
		},
	}
	cmd.Flags().BoolVar(&opts.InteractiveOnly, "interactive-only", false, "leave out what has no ref")
	cmd.Flags().IntVar(&opts.MaxChars, "max-chars", 0, "the only bound on the snapshot; keeps texts whole")
	a.settings.PageFlags(cmd.Flags())
	a.settings.BudgetFlags(cmd.Flags())
	return cmd
}

type serverFlags struct {
	address, tokenEnv string
	origins           []string
}

func (a *app) mcp() *cobra.Command {
	var flags serverFlags
	cmd := &cobra.Command{
		Use:   "mcp [--http [ADDRESS]]",
		Short: "Serve the browser tools over MCP",
		Long: "Serve the browser tools over MCP, on stdio or with --http on streamable HTTP.\n" +
			"The browser starts with the first call. Each MCP session has a browser session of its own.",
		Example: "  browserctl mcp --allowed-domains example.com\n  browserctl mcp --http 0.0.0.0:8931 --token-env MCP_TOKEN",
		Args:    cobra.MaximumNArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				if flags.address != defaultAddress {
					return fmt.Errorf("unexpected argument %q", args[0])
				}
				flags.address = args[0] // a flag whose value is optional does not take the next word
			}
			opts, err := a.settings.ToolOptions(a.session)
			if err != nil {
				return err
			}
			switch overHTTP, named := cmd.Flags().Changed("http"), a.settings.SessionArgument; {
			case overHTTP && named:
				return errors.New("--session-argument is for stdio; over --http, give each conversation a URL with ?session=NAME")
			case (overHTTP || named) && (a.session.Trace != "" || a.session.Record != "" || a.settings.SaveState != ""):
				return errors.New("--trace, --record and --save-state are for one session, and --http and --session-argument serve many")
			}
			var b browser.Browser = &lazyBrowser{config: a.config}
			if a.settings.Watch {
				w, err := watched(cmd.Context(), b, opts)
				if err != nil {
					return failing(err)
				}
				defer w.offerLinks(cmd)()
				b = w
			}
			defer b.Close()
			if cmd.Flags().Changed("http") {
				return a.serveHTTP(cmd, tools.New(b, opts), flags)
			}
			return a.serveStdio(cmd, b, opts)
		},
	}
	cmd.Flags().StringVar(&flags.address, "http", "", "serve HTTP on this `address`; any but loopback needs --token-env")
	cmd.Flags().Lookup("http").NoOptDefVal = defaultAddress
	cmd.Flags().StringVar(&flags.tokenEnv, "token-env", "", "environment `variable` with the bearer token that HTTP clients must send")
	cmd.Flags().StringSliceVar(&flags.origins, "allowed-origins", nil, "web `origins` whose requests the HTTP server accepts (default: none)")
	a.settings.PageFlags(cmd.Flags())
	a.settings.BudgetFlags(cmd.Flags())
	a.settings.ToolFlags(cmd.Flags())
	return cmd
}

// serveStdio serves one client, and closes the browser.
func (a *app) serveStdio(cmd *cobra.Command, b browser.Browser, opts *tools.Options) error {
	saver, err := login.NewSaver(a.settings.SaveState, a.session)
	if err != nil {
		return err
	}
	// The model may not pass a note on, and after its last call nobody else would hear.
	opts.Notes = func(string) []string { return tellUser(cmd, saver.Notes()) }
	// The server waits for calls in progress, and closing the browser ends them.
	defer context.AfterFunc(cmd.Context(), func() { _ = b.Close() })()
	err = mcpserver.ServeStdio(cmd.Context(), tools.New(b, opts), cmd.InOrStdin(), cmd.OutOrStdout(), &mcpserver.Options{Owner: owner, SessionArgument: a.settings.SessionArgument})
	return failing(errors.Join(err, closeAndSave(cmd, b, saver)))
}

// closeAndSave closes the browser, and returns what could not be written with that.
func closeAndSave(cmd *cobra.Command, b browser.Browser, saver *login.Saver) error {
	unwritten := b.Close()
	if !errors.Is(unwritten, browser.ErrSaveFailed) {
		unwritten = nil
	}
	notes, unsaved := saver.Finish()
	tellUser(cmd, notes)
	return errors.Join(unwritten, unsaved)
}

// tellUser prints some notes, and returns them.
func tellUser(cmd *cobra.Command, notes []string) []string {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "Note:", note)
	}
	return notes
}

func (a *app) serveHTTP(cmd *cobra.Command, set *tools.Set, flags serverFlags) error {
	token, err := settings.Env("--token-env", flags.tokenEnv)
	if err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(flags.address)
	switch {
	case err != nil:
		return fmt.Errorf("write the address of --http as HOST:PORT, such as %s", defaultAddress)
	case host == "":
		host = "127.0.0.1"
	case token == "" && host != "localhost" && !net.ParseIP(host).IsLoopback():
		return fmt.Errorf("%s is not a loopback address, so it needs a bearer token; name its variable with --token-env", host)
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return failing(err)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Serving MCP at http://%s/mcp\n", listener.Addr())
	server := &http.Server{
		Handler:           mcpserver.Handler(set, &mcpserver.HTTPOptions{Token: token, Origins: flags.origins}),
		ReadHeaderTimeout: 10 * time.Second,
	}
	defer context.AfterFunc(cmd.Context(), func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return failing(err)
	}
	return nil
}
