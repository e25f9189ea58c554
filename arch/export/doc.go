// Package export writes a trained model as Verilog or as C that computes the same bits, each with a
// test that proves it on the user's own rows.
package export

// Files holds the content of each file of an export, by its path in the export's folder.
type Files map[string][]byte
