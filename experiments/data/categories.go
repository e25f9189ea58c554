package data

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Categories gives each row one of a list of names. Both slices are nil if there are none.
// Names that differ only in Unicode form or letter case are one, unless they are as short as
// symbols are: "air" is "Air", but "a" is not "A", nor "Co" "CO".
type Categories struct {
	Names []string // in order
	Of    []int32  // for each row, an index into Names
}

func categoryKey(name string) string {
	const symbolLength = 2
	if name = norm.NFKC.String(name); utf8.RuneCountInString(name) > symbolLength {
		return cases.Fold().String(name)
	}
	return name
}

// Indices returns the index of each name in another list of names, or −1 where that lacks it.
func (c Categories) Indices(names []string) []int32 {
	after := make(map[string]int32, len(names)) // each index, plus one
	for i, name := range names {
		after[categoryKey(name)] = int32(i) + 1
	}
	moved := make([]int32, len(c.Names))
	for i, name := range c.Names {
		moved[i] = after[categoryKey(name)] - 1
	}
	return moved
}

// In returns the same for each row.
func (c Categories) In(names []string) []int32 {
	moved := c.Indices(names)
	indices := slices.Clone(c.Of)
	for row, index := range indices {
		indices[row] = moved[index]
	}
	return indices
}

// categoryBuilder numbers names as they come, and puts them in order at the end.
type categoryBuilder struct {
	Categories
	bySpelling, byKey map[string]int32
	respelt           [][2]string // the first few names that came in two spellings
}

func (b *categoryBuilder) add(name string) {
	index, seen := b.bySpelling[name]
	if !seen {
		index = b.admit(strings.Clone(name))
	}
	b.Of = append(b.Of, index)
}

func (b *categoryBuilder) admit(name string) int32 {
	const mostRespelt = 3
	if b.byKey == nil {
		b.bySpelling, b.byKey = map[string]int32{}, map[string]int32{}
	}
	key := categoryKey(name)
	index, seen := b.byKey[key]
	if !seen {
		index, b.Names = int32(len(b.Names)), append(b.Names, name)
	} else if len(b.respelt) < mostRespelt {
		b.respelt = append(b.respelt, [2]string{b.Names[index], name})
	}
	b.bySpelling[name], b.byKey[key] = index, index
	return index
}

func (b *categoryBuilder) finish() Categories {
	var sorted []string
	for _, key := range slices.Sorted(maps.Keys(b.byKey)) {
		sorted = append(sorted, b.Names[b.byKey[key]])
	}
	return Categories{Names: sorted, Of: b.In(sorted)}
}
