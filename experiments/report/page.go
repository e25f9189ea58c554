package report

import (
	"bytes"
	_ "embed" // for the page's template
	"encoding/base64"
	"html/template"
	"io"
	"slices"
)

//go:embed page.html
var pageTemplate string

// WritePage writes the whole report as one HTML page that needs no other file. Pictures are
// embedded as images, in which nothing can run.
func (r Report) WritePage(w io.Writer, command, version string) error {
	type picture struct {
		Title  string
		Source template.URL
	}
	var pictures []picture
	for _, chart := range slices.Concat(r.Charts[:min(len(r.Charts), MaxCharts)], r.Details) {
		var svg bytes.Buffer
		if err := WritePlot(&svg, ".svg", []Chart{chart}); err != nil {
			return err
		}
		pictures = append(pictures, picture{chart.Title, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))})
	}
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{"Report": r, "Pictures": pictures, "Command": command, "Version": version})
}
