package main

import (
	_ "embed"
	"fmt"

	"github.com/spf13/cobra"
)

//go:embed SKILL.md
var skillFile string

func skill() *cobra.Command {
	return &cobra.Command{
		Use: "skill", Short: "Print a skill file that teaches these commands to a coding agent",
		Example: "  browserctl skill > skills/browser/SKILL.md",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), skillFile)
			return failing(err)
		},
	}
}
