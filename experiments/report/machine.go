package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/olfsim/olfsim/experiments/data"
)

// plain returns a cell as both CSV and JSON can hold it: an unknown figure is nil, and an
// infinite one is text.
func plain(cell any) any {
	switch value, _ := cell.(float64); {
	case math.IsNaN(value):
		return nil
	case math.IsInf(value, 1):
		return "inf"
	case math.IsInf(value, -1):
		return "-inf"
	}
	return cell
}

func writeCSV(out *bytes.Buffer, r Report) error {
	lines := []string{strings.Join(r.Records.Columns, ",")}
	for _, row := range r.Records.Rows {
		line := make([]string, len(row))
		for i, cell := range row {
			switch value := plain(cell).(type) {
			case nil:
			case float64:
				line[i] = strconv.FormatFloat(value, 'g', -1, 64)
			default:
				line[i] = data.QuoteCell(fmt.Sprint(value), ',')
			}
		}
		lines = append(lines, strings.Join(line, ","))
	}
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}

// writeJSON writes an array with one object a line, whose keys keep the columns' order.
func writeJSON(out *bytes.Buffer, r Report) error {
	objects := make([]string, len(r.Records.Rows))
	for i, row := range r.Records.Rows {
		members := make([]string, len(row))
		for column, cell := range row {
			name, nameErr := json.Marshal(r.Records.Columns[column])
			value, valueErr := json.Marshal(plain(cell))
			if err := cmp.Or(nameErr, valueErr); err != nil {
				return err
			}
			members[column] = string(name) + ": " + string(value)
		}
		objects[i] = "\n  {" + strings.Join(members, ", ") + "}"
	}
	fmt.Fprintf(out, "[%s\n]\n", strings.Join(objects, ","))
	return nil
}
