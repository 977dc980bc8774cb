package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/browser/browser"
	"github.com/browser/browser/cmd/browserctl/internal/login"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/secrets"
)

func (a *app) replay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Do an errand again that --record has written",
		Long: "Do an errand again that --record has written to a .json file, in a browser of its own, and print the last view.\n" +
			"It stops at the step where the app differs. Give it the settings that the recording had.",
		Example: "  browserctl replay errand.json --secret PASSWORD=SHOP_PASSWORD",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			steps, err := a.readErrand(args[0])
			if err == nil {
				err = a.runErrand(cmd, steps)
			}
			if err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), err)
				return failure{}
			}
			return nil
		},
	}
	a.settings.ShellFlags(cmd.Flags())
	return cmd
}

// readErrand also sees that no secret is missing, which would else be found halfway.
func (a *app) readErrand(path string) ([]browser.Step, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.InvalidArgument.Errorf("%w", err)
	}
	defer file.Close()
	steps, err := browser.ReadSteps(file)
	for i, step := range steps {
		for j, name := range secrets.Split(step.URL + step.Text) {
			if _, given := a.config.Secrets[name]; j%2 == 1 && !given {
				return nil, fault.InvalidArgument.Errorf("step %d enters the secret %s; give it with --secret %[2]s=VARIABLE", i+1, name)
			}
		}
	}
	return steps, err
}

func (a *app) runErrand(cmd *cobra.Command, steps []browser.Step) error {
	saver, err := login.NewSaver(a.settings.SaveState, a.session)
	if err != nil {
		return err
	}
	b := &lazyBrowser{config: a.config}
	b.config.Dialogs = browser.AskDialogs // the steps have the answers
	defer b.Close()
	s, err := b.Session(cmd.Context(), owner, a.session)
	if err != nil {
		return err
	}
	page, err := s.Batch(cmd.Context(), steps...)
	if err == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), page)
	}
	return errors.Join(err, closeAndSave(cmd, b, saver))
}
