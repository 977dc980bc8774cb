package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// shield keeps a word from being read as a flag. No argument of a process can have it.
const shield = "\x00"

// ShieldNumbers marks each negative number that is no flag's value, which [Syntax.Arguments] then takes as it is.
func ShieldNumbers(args []string) []string {
	shielded := slices.Clone(args)
	for i := 1; i < len(args); i++ {
		isNumber := len(args[i]) > 1 && args[i][0] == '-' && strings.ContainsRune("0123456789.", rune(args[i][1]))
		if afterFlag := strings.HasPrefix(args[i-1], "--") && !strings.Contains(args[i-1], "="); isNumber && !afterFlag {
			shielded[i] = shield + args[i]
		}
	}
	return shielded
}

func unshielded(words []string) (bare []string) {
	for _, word := range words {
		bare = append(bare, strings.TrimPrefix(word, shield))
	}
	return bare
}

// ExplainDash adds to the error about an unknown flag how to give a text that only looks like one.
func ExplainDash(_ *cobra.Command, err error) error {
	if errors.As(err, new(*pflag.NotExistError)) {
		return fmt.Errorf("%w (before a text that begins with a dash, put --)", err)
	}
	return err
}
