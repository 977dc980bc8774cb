package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/browser/browser/observe"
	"github.com/browser/browser/result"
)

func (a *app) render() *cobra.Command {
	return a.observation(&cobra.Command{
		Use:     "render URL",
		Short:   "Load a page and record its status, title and console errors",
		Example: "  browserctl render http://localhost:3000/",
	}, []string{"target", "width"}, func(ctx context.Context, o *observe.Observer, in *input) observe.Outcome {
		_, outcome := o.Render(ctx, in.target)
		return outcome
	})
}

func (a *app) capture() *cobra.Command {
	return a.observation(&cobra.Command{
		Use:     "capture URL",
		Short:   "Save a picture of the whole page at each width",
		Example: "  browserctl capture --width 360,720,1280 http://localhost:3000/",
	}, []string{"target", "width"}, func(ctx context.Context, o *observe.Observer, in *input) observe.Outcome {
		_, outcome := o.Capture(ctx, in.target, in.widths...)
		return outcome
	})
}

func (a *app) measure() *cobra.Command {
	return a.observation(&cobra.Command{
		Use:     "measure URL SELECTOR...",
		Short:   "Record elements' geometry, styles, overflow and contrast at each width",
		Example: "  browserctl measure --width 720 http://localhost:3000/ h1 'nav a'",
	}, []string{"target", "width", "selector"}, func(ctx context.Context, o *observe.Observer, in *input) observe.Outcome {
		_, outcome := o.Measure(ctx, in.target, in.selectors, in.widths...)
		return outcome
	})
}

func (a *app) interact() *cobra.Command {
	return a.observation(&cobra.Command{
		Use:   "interact URL ACTION...",
		Short: "Act on a page, and record elements before and after",
		Long: "Act on a page, and record elements before and after. An action is click:SELECTOR,\n" +
			"press:KEY:SELECTOR, type:TEXT:SELECTOR or read:SELECTOR. In TEXT, \\: is a colon.",
		Example: "  browserctl interact http://localhost:3000/ 'click:#menu' 'read:#menu'",
	}, []string{"target", "width", "click", "press", "type", "read"}, func(ctx context.Context, o *observe.Observer, in *input) observe.Outcome {
		_, outcome := o.Interact(ctx, in.target, in.actions...)
		return outcome
	})
}

// observation completes the command of an operation whose input lines have keys.
func (a *app) observation(cmd *cobra.Command, keys []string, run func(context.Context, *observe.Observer, *input) observe.Outcome) *cobra.Command {
	var widths, styles []string
	oneWidth := cmd.Name() == "render" || cmd.Name() == "interact"
	if cmd.Long == "" {
		cmd.Long = cmd.Short + "."
	}
	cmd.Long += "\n\nWith - in place of the URL, it reads lines from standard input: " + strings.Join(keys, ": ") + ":"
	cmd.Args, cmd.ValidArgsFunction = cobra.MinimumNArgs(1), cobra.NoFileCompletions
	if oneWidth {
		cmd.Flags().StringArrayVar(&widths, "width", nil, "`pixels` of the viewport's width")
	} else {
		cmd.Flags().StringArrayVar(&widths, "width", nil, "`pixels` of the viewport's width; several, with commas, give one artifact each")
	}
	if len(keys) > 2 {
		cmd.Flags().StringSliceVar(&styles, "style", nil, "further CSS `properties` to read")
	}
	a.settings.PageFlags(cmd.Flags())
	show := printer(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := inputOf(cmd, args, widths, keys)
		if err != nil {
			return err
		}
		b := &lazyBrowser{config: a.config}
		defer b.Close()
		o := &observe.Observer{Browser: b, Dir: a.settings.Out, Session: *a.session, Styles: styles}
		if oneWidth && len(in.widths) > 1 {
			return fmt.Errorf("%s takes one width", cmd.Name())
		} else if oneWidth && len(in.widths) == 1 {
			o.Session.Viewport.Width = in.widths[0]
		}
		return show(run(cmd.Context(), o, in))
	}
	return cmd
}

func inputOf(cmd *cobra.Command, args, widths, keys []string) (*input, error) {
	in := &input{}
	for _, width := range widths {
		if err := in.add("width", width); err != nil {
			return nil, err
		}
	}
	if args[0] != "-" {
		in.target = args[0]
	} else if err := in.readLines(cmd.InOrStdin(), keys); err != nil {
		return nil, err
	}
	measures, acts := slices.Contains(keys, "selector"), slices.Contains(keys, "click")
	for _, word := range args[1:] {
		switch {
		case measures:
			in.selectors = append(in.selectors, word)
		case acts:
			action, err := observe.ParseAction(word)
			if err != nil {
				return nil, err
			}
			in.actions = append(in.actions, action)
		default:
			return nil, fmt.Errorf("unexpected argument %q", word)
		}
	}
	switch {
	case measures && in.selectors == nil:
		return nil, errors.New("give at least one selector")
	case acts && in.actions == nil:
		return nil, errors.New("give at least one action")
	}
	return in, nil
}

func (a *app) compare() *cobra.Command {
	var opts observe.CompareOptions
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Compare two captures or two measurements",
		Long: "Compare two captures or two measurements. The verdict is fail if they differ by more than\n" +
			"the threshold. The artifact is a diff image, or the values that changed.",
		Example: "  browserctl compare --threshold 0.01 before.png after.png",
		Args:    cobra.ExactArgs(2),
	}
	cmd.Flags().Float64Var(&opts.Threshold, "threshold", 0, "the `share` of pixels, from 0 to 1, that may differ")
	cmd.Flags().IntVar(&opts.Tolerance, "tolerance", 0, "how far, from 0 to 255, a colour channel may move before its pixel counts")
	a.settings.OutFlag(cmd.Flags())
	show := printer(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		opts.Dir = a.settings.Out
		_, outcome := observe.Compare(args[0], args[1], &opts)
		return show(outcome)
	}
	return cmd
}

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report [FOLDER]",
		Short:   "Turn an artifact folder into one HTML page",
		Example: "  browserctl report",
		Args:    cobra.MaximumNArgs(1),
	}
	a.settings.OutFlag(cmd.Flags())
	show := printer(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		from, to := a.settings.Out, a.settings.Out
		if len(args) > 0 {
			if from = args[0]; !cmd.Flags().Changed("out") {
				to = from
			}
		}
		return show(observe.Report(from, to))
	}
	return cmd
}

// printer adds the flags that say how to print an outcome, and returns the function that does.
func printer(cmd *cobra.Command) func(observe.Outcome) error {
	asJSON := cmd.Flags().Bool("json", false, "print the result as JSON")
	exitCode := cmd.Flags().Bool("exit-code", false, "exit with status 1 if the verdict is fail")
	return func(outcome observe.Outcome) (err error) {
		if *asJSON {
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(outcome.Block)
		} else {
			_, err = fmt.Fprint(cmd.OutOrStdout(), outcome)
		}
		if err == nil && *exitCode && outcome.Verdict == result.Fail {
			return failure{}
		}
		return failing(err)
	}
}
