package report

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

var quoted = regexp.MustCompile(`"([^"]*)"`)

// writeLatex writes a fragment that needs no package.
func writeLatex(out *bytes.Buffer, r Report) error {
	escaper := strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", "$<$", ">", "$>$", "|", "$|$", "[", "{[}", "*", "{*}", "--", "-{}-",
		"ε", `$\varepsilon$`, "α", `$\alpha$`, "±", `$\pm$`)
	escape := func(text string) string { return quoted.ReplaceAllString(escaper.Replace(Printable(text)), "``$1''") }
	row := func(cells []string) string {
		escaped := make([]string, len(cells))
		for i, cell := range cells {
			escaped[i] = escape(cell)
		}
		return strings.Join(escaped, " & ") + ` \\`
	}
	var paragraphs []string
	paragraph := func(text string) {
		if text != "" {
			paragraphs = append(paragraphs, `\noindent `+text)
		}
	}
	paragraph(escape(strings.Join(r.Title, " ")))
	for _, s := range r.Sections {
		if s.Heading != "" {
			paragraph(`\textbf{` + escape(s.Heading) + "}")
		}
		if len(s.Rows) > 0 {
			lines := []string{`\begin{tabular}{` + strings.Repeat("l", s.TextCells) + strings.Repeat("r", len(s.Header)-s.TextCells) + "}", `\hline`, row(s.Header), `\hline`}
			for _, cells := range s.Rows {
				lines = append(lines, row(cells))
			}
			paragraph(strings.Join(append(lines, `\hline`, `\end{tabular}`), "\n"))
		}
		for _, sentence := range s.Sentences {
			paragraph(escape(strings.TrimSpace(sentence)))
		}
	}
	_, err := fmt.Fprintln(out, strings.Join(paragraphs, "\n\n"))
	return err
}
