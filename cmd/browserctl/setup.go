package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/browser/browser/cmd/browserctl/internal/install"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
)

func (a *app) provider() (provider.Provider, error) {
	at := slices.Index(builtin.Names(), a.config.Provider)
	if at < 0 {
		return nil, fmt.Errorf("the provider %q is none of %s", a.config.Provider, strings.Join(builtin.Names(), ", "))
	}
	return builtin.Providers[at], nil
}

func (a *app) doctor() *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Example: "  browserctl doctor --provider playwright",
		Short:   "Check that the provider has what it needs, and that the browser starts",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := a.provider()
			if err != nil {
				return err
			}
			if err := checkRequirements(cmd, a.config.Requirements(p)); err != nil {
				return err
			}
			b := &lazyBrowser{config: a.config}
			defer b.Close()
			s, err := b.Session(cmd.Context(), owner, a.session)
			if err == nil {
				_, err = s.Snapshot(cmd.Context(), nil)
			}
			if err != nil {
				fmt.Fprintf(cmd.OutOrStdout(), "failed   %v\n", err)
				return failure{}
			}
			fmt.Fprintf(cmd.OutOrStdout(), "ok       the %s provider drives the browser\n", a.config.Provider)
			for _, gap := range a.config.Gaps(p) {
				fmt.Fprintf(cmd.OutOrStdout(), "gap      it cannot %s\n", gap)
			}
			return nil
		},
	}
}

func checkRequirements(cmd *cobra.Command, needs []provider.Requirement) (err error) {
	for _, need := range needs {
		if where, missing := need.Probe(); missing != nil {
			fmt.Fprintf(cmd.OutOrStdout(), "missing  %s: %v; %s\n", need.Tool, missing, need.Remedy)
			err = failure{}
		} else {
			fmt.Fprintf(cmd.OutOrStdout(), "ok       %s: %s\n", need.Tool, where)
		}
	}
	return err
}

func (a *app) install() *cobra.Command {
	return &cobra.Command{
		Use:   "install",
		Short: "Install what the provider lacks",
		Long: "Install what the provider lacks. Chromium comes from apt on Debian, which takes root or sudo,\n" +
			"and from Playwright's download elsewhere. The playwright provider also gets its driver and Node.js.\n" +
			"Firefox is installed only on Debian.",
		Example: "  browserctl install\n  browserctl install --provider playwright",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := a.provider()
			if err != nil {
				return err
			}
			needs := a.config.Requirements(p)
			// A particular browser that is missing is not ours to fetch.
			if a.config.Executable != "" || a.config.Channel != "" && a.config.Channel != "chromium" {
				needs = slices.DeleteFunc(needs, seam.IsBrowser)
			}
			if err := install.Missing(cmd.Context(), needs, cmd.ErrOrStderr()); err != nil {
				return failing(err)
			}
			return checkRequirements(cmd, a.config.Requirements(p))
		},
	}
}
