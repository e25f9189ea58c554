package report

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

func writeTable(out *bytes.Buffer, r Report) error {
	style := tw.Rendition{Borders: tw.BorderNone, Symbols: tw.NewSymbols(tw.StyleLight)}
	style.Settings.Separators.BetweenColumns = tw.Off
	for _, line := range r.Title {
		fmt.Fprintln(out, Printable(line))
	}
	for _, s := range r.Sections {
		if out.Len() > 0 {
			fmt.Fprintln(out)
		}
		if s.Heading != "" {
			fmt.Fprintln(out, Printable(s.Heading))
		}
		var grid bytes.Buffer
		if err := s.render(&grid, renderer.NewBlueprint(style), Printable); err != nil {
			return err
		}
		for line := range strings.Lines(grid.String()) {
			fmt.Fprintln(out, strings.TrimRight(line, " \n"))
		}
		for _, sentence := range s.Sentences {
			fmt.Fprintln(out, Printable(sentence))
		}
	}
	return nil
}

func writeMarkdown(out *bytes.Buffer, r Report) error {
	fmt.Fprintln(out, escapeMarkdown(strings.Join(r.Title, " ")))
	for _, s := range r.Sections {
		if s.Heading != "" {
			fmt.Fprintf(out, "\n### %s\n\n", escapeMarkdown(s.Heading))
		}
		if err := s.render(out, renderer.NewMarkdown(), escapeMarkdown); err != nil {
			return err
		}
		for _, sentence := range s.Sentences {
			fmt.Fprintf(out, "\n%s\n", escapeMarkdown(sentence))
		}
	}
	return nil
}

func (s Section) render(out *bytes.Buffer, style tw.Renderer, escape func(string) string) error {
	if len(s.Rows) == 0 {
		return nil
	}
	alignment := tw.MakeAlign(len(s.Header), tw.AlignRight)
	for i := range s.TextCells {
		alignment[i] = tw.AlignLeft
	}
	table := tablewriter.NewTable(out, tablewriter.WithRenderer(style), tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithEastAsian(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone))
	escaped := func(cells []string) []string {
		safe := make([]string, len(cells))
		for i, cell := range cells {
			safe[i] = escape(cell)
		}
		return safe
	}
	table.Header(escaped(s.Header))
	for _, row := range s.Rows {
		if err := table.Append(escaped(row)); err != nil {
			return err
		}
	}
	return table.Render()
}

// Printable replaces control characters, so that a name in a file cannot command a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func escapeMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range Printable(text) {
		if strings.ContainsRune("\\`*_[]<>|&#~$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
