// Browserctl drives a browser for agents and verification pipelines: it offers
// the browser tools as commands and over MCP, and observes pages with a verdict and a file.
//
// Run "browserctl help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/browser/browser"
	"github.com/browser/browser/cmd/browserctl/internal/settings"
	"github.com/browser/browser/cmd/browserctl/internal/shell"
)

// The exit statuses.
const (
	statusFailed = 1
	statusUsage  = 2
)

// A failure is an error that is not the fault of the command line. With no
// cause, it has been printed already.
type failure struct{ cause error }

func (f failure) Error() string { return fmt.Sprint(f.cause) }

func failing(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

func init() { cobra.EnableCommandSorting = false } // the tools come in the order of their use

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal kills
	status := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot(args)
	root.SetArgs(shell.ShieldNumbers(args))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return shell.ExplainDash(cmd, settings.WithoutCredentials(err))
	})
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	var failed failure
	switch {
	case err == nil:
		return 0
	case !errors.As(err, &failed):
		fmt.Fprintf(stderr, "browserctl: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return statusUsage
	case failed.cause != nil:
		fmt.Fprintln(stderr, "browserctl:", failed.cause)
	}
	return statusFailed
}

// An app is what the commands share.
type app struct {
	settings *settings.Settings
	config   browser.Config
	session  *browser.SessionOptions
}

// newRoot returns the commands. If args name a tool it makes only that one, because a session's commands must start fast.
func newRoot(args []string) *cobra.Command {
	a := &app{settings: settings.Default()}
	root := &cobra.Command{
		Use:           "browserctl",
		Short:         "Drive and observe a real browser",
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: a.load,
	}
	a.settings.BrowserFlags(root.PersistentFlags())
	root.AddCommand(holdSession())
	if len(args) > 0 {
		if args[0] == shell.ServeCommand {
			return root
		}
		if tool, ok := toolNamed(args[0]); ok {
			root.AddCommand(a.toolCommand(tool))
			return root
		}
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = info.Main.Version
	}
	var acting, looking []*cobra.Command
	for _, tool := range everyTool().List() {
		if tool.ReadOnly {
			looking = append(looking, a.toolCommand(tool))
		} else {
			acting = append(acting, a.toolCommand(tool))
		}
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Act in the session:", acting},
		{"Look at the session:", append(looking, watch(), sessions())},
		{"Observations (also measure URL):", []*cobra.Command{a.render(), a.capture(), a.interact(), a.compare(), a.report()}},
		{"For agents:", []*cobra.Command{a.mcp(), skill(), a.replay()}},
		{"Set-up:", []*cobra.Command{a.doctor(), a.install()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
			for name, values := range a.settings.Choices() {
				// Not every command has every flag.
				_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
			}
		}
	}
	return root
}

// load checks the settings, so that a wrong one is a usage error before anything starts.
func (a *app) load(cmd *cobra.Command, _ []string) (err error) {
	if err := a.settings.Load(cmd.Flags()); err != nil {
		return err
	}
	if cmd.Flags().Changed("http") || cmd.Name() == "mcp" && a.settings.SessionArgument {
		a.settings.ForMany()
	}
	if a.config, err = a.settings.Config(); err != nil {
		return err
	}
	a.session, err = a.settings.Session()
	return err
}
