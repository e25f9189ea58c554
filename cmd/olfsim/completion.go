package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:  "completion",
		Usage: "print a script that makes a shell complete commands and flags",
		Description: "Have the shell read it at its start. For example:\n\n" +
			"  olfsim completion --shell bash > olfsim.bash",
		Flags: []cli.Flag{textFlag(outputCategory, "shell", "`NAME`: bash, zsh or fish", "bash")},
		Action: func(c *cli.Context) (err error) {
			var script string
			switch shell := strings.ToLower(c.String("shell")); shell {
			case "", "bash":
				script = bashCompletion(c.App)
			case "zsh":
				script = "autoload -U +X compinit bashcompinit && compinit && bashcompinit\n" + bashCompletion(c.App)
			case "fish":
				script, err = c.App.ToFishCompletion()
			default:
				err = usagef("--shell: unknown shell %q; use bash, zsh or fish", shell)
			}
			if err == nil {
				_, err = io.WriteString(c.App.Writer, script)
			}
			return err
		},
	}
}

// bashCompletion lists every word in the script, so that completing never runs olfsim.
func bashCompletion(app *cli.App) string {
	var names []string
	var cases strings.Builder
	for _, command := range app.Commands {
		flags := []string{"--help"}
		for _, flag := range command.Flags {
			flags = append(flags, "--"+flag.Names()[0])
		}
		names = append(names, command.Name)
		fmt.Fprintf(&cases, "    %s) words='%s' ;;\n", command.Name, strings.Join(slices.Compact(slices.Sorted(slices.Values(flags))), " "))
	}
	return fmt.Sprintf(`_olfsim() {
  local current=${COMP_WORDS[COMP_CWORD]} words=
  case ${COMP_WORDS[1]} in
%s  esac
  [[ $current == -* ]] || words=
  [[ $COMP_CWORD == 1 ]] && words='%s --help --version'
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _olfsim olfsim
`, &cases, strings.Join(names, " "))
}
