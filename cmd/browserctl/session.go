package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/browser/browser"
	"github.com/browser/browser/cmd/browserctl/internal/shell"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/tools"
)

// This file makes each tool a command of the shell session.

// toolPrefix is the default, which commands do without.
const toolPrefix = "browser_"

// everyTool returns those that a session may have. They cannot be called.
func everyTool() *tools.Set {
	return tools.New(nil, &tools.Options{Link: func(*browser.Session) string { return "" }})
}

// toolNamed returns the tool of a command.
func toolNamed(command string) (tools.Tool, bool) {
	if command == "open" {
		command = "navigate"
	}
	return everyTool().Lookup(toolPrefix + strings.ReplaceAll(command, "-", "_"))
}

// toolCommand returns the command of a tool. Two are one-shot commands too, when they are given a URL.
func (a *app) toolCommand(tool tools.Tool) *cobra.Command {
	tool.Name = strings.TrimPrefix(tool.Name, toolPrefix)
	syntax := shell.SyntaxOf(tool)
	short, _, _ := strings.Cut(tool.Description, ". ")
	cmd := &cobra.Command{
		Use: syntax.Usage(), Short: strings.TrimSuffix(short, "."), Long: tool.Description, Example: "  browserctl " + quoted(syntax.Example()),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.callTool(cmd, tool, syntax) },
	}
	if tool.Name != "upload" {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	switch tool.Name {
	case "navigate":
		cmd.Use, cmd.Aliases, cmd.Example = "open URL", []string{"navigate"}, strings.Replace(cmd.Example, "navigate", "open", 1)
		cmd.Short = "Load a URL, and start the session if there is none"
		cmd.Long += "\n\nSettings go to the command that starts the session."
	case "close":
		cmd.Short, cmd.Long = "End the session and its processes", ""
	case "handoff":
		cmd.Long += "\n\nThe session must have been started with --watch."
	case "snapshot":
		joinOneShot(cmd, a.snapshot(), func(args []string) bool { return len(args) > 0 && isURL(args[0]) })
	case "measure":
		joinOneShot(cmd, a.measure(), func(args []string) bool { return len(args) > 0 && isPage(args[0]) || cmd.Flags().Changed("width") })
	}
	syntax.AddFlags(cmd.Flags())
	addSessionFlag(cmd)
	if cmd.Flags().Lookup("json") == nil {
		cmd.Flags().Bool("json", false, "print the text and the typed result as JSON")
	}
	// Any command may start the session, but help lists the settings once.
	settings := pflag.NewFlagSet("", pflag.ContinueOnError)
	a.settings.ShellFlags(settings)
	settings.VisitAll(func(f *pflag.Flag) { f.Hidden = tool.Name != "navigate" })
	cmd.Flags().AddFlagSet(settings)
	return cmd
}

// joinOneShot makes cmd run oneShot for the arguments that are meant for that.
func joinOneShot(cmd, oneShot *cobra.Command, isFor func(args []string) bool) {
	inSession := cmd.RunE
	cmd.Long += "\n\nWithout the session: " + oneShot.Use + "\n" + cmp.Or(oneShot.Long, oneShot.Short+".")
	cmd.Short += "; with a URL, on its own"
	cmd.Example += "\n" + oneShot.Example
	cmd.Flags().AddFlagSet(oneShot.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		unused := []string{"style", "exit-code"}
		if isFor(args) {
			unused = []string{"session", "ref", "styles"}
		}
		if at := slices.IndexFunc(unused, cmd.Flags().Changed); at >= 0 {
			return fmt.Errorf("--%s is for the other form of %s", unused[at], cmd.Name())
		}
		if !isFor(args) {
			return inSession(cmd, args)
		}
		if err := oneShot.Args(cmd, args); err != nil {
			return err
		}
		oneShot.SetOut(cmd.OutOrStdout())
		return oneShot.RunE(cmd, args)
	}
}

// isURL tells the argument of a snapshot from a target.
func isURL(word string) bool {
	return !target.IsMarked(word) && (strings.ContainsAny(word, "./:") || strings.EqualFold(word, "localhost"))
}

// isPage tells an observation's first argument from a target or a CSS selector, which has no slash outside brackets and no port.
func isPage(word string) bool {
	if target.IsMarked(word) {
		return false
	}
	word, _, _ = strings.Cut(word, "[")
	_, port, _ := strings.Cut(word, ":")
	return word == "-" || strings.Contains(word, "/") || port != "" && (port[0] >= '0' && port[0] <= '9' || port == "blank")
}

func quoted(words []string) string {
	for i, word := range words {
		if strings.ContainsAny(word, ` "{`) {
			words[i] = "'" + word + "'"
		}
	}
	return strings.Join(words, " ")
}

func addSessionFlag(cmd *cobra.Command) {
	cmd.Flags().String("session", "", "`name` of the session (default: $BROWSERCTL_SESSION, or default)")
	_ = cmd.RegisterFlagCompletionFunc("session", func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
		for _, place := range shell.Places() {
			names = append(names, place.Name)
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
}

func (a *app) callTool(cmd *cobra.Command, tool tools.Tool, syntax *shell.Syntax) (err error) {
	name, _ := cmd.Flags().GetString("session")
	place, err := shell.PlaceOf(cmp.Or(name, os.Getenv("BROWSERCTL_SESSION"), "default"))
	if err != nil {
		return err
	}
	call := shell.Call{Tool: tool.Name, Settings: a.settings.Given()}
	call.WantsValue, _ = cmd.Flags().GetBool("json")
	if call.Arguments, err = syntax.Arguments(cmd.Flags(), cmd.InOrStdin()); err != nil {
		return err
	}
	call.Dir, _ = os.Getwd() // only a call that has a relative path needs it
	if _, err := a.settings.ToolOptions(a.session); err != nil {
		return err
	}
	doing := cmd.Name()
	if remote := a.config.Remote; remote != nil && remote.URL == "" {
		doing += ", once you allow remote debugging in the browser's window"
	}
	stop := shell.ShowProgress(cmd.ErrOrStderr(), doing)
	var reply shell.Reply
	switch {
	case tool.Name == "close" && cmd.Flags().Changed("save-state"):
		stop()
		return errors.New("--save-state goes to the command that starts the session; this one is still open")
	case tool.Name == "close":
		reply = place.Close(cmd.Context())
	default:
		// Settings may bring pages with them, as those of a browser that is attached to.
		reply = place.Send(cmd.Context(), call, tool.Name == "navigate" || tool.Name == "open_tab" || len(call.Settings) > 0)
	}
	stop()
	return printReply(cmd, reply, call.WantsValue)
}

func printReply(cmd *cobra.Command, reply shell.Reply, asJSON bool) (err error) {
	if asJSON {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(reply)
	} else if reply.Code == "" {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), reply.Text)
	}
	if reply.Code != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), reply.Text)
		return failure{}
	}
	return failing(err)
}

func sessions() *cobra.Command {
	return &cobra.Command{
		Use: "sessions", Short: "List the sessions, each with its last page", Example: "  browserctl sessions",
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, place := range shell.Places() {
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), place.Name, place.Status(cmd.Context())); err != nil {
					return failing(err)
				}
			}
			return nil
		},
	}
}
