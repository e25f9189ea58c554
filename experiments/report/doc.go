// Package report lays out results for people and for programs.
//
// A [Report] holds both views: sections of tables and sentences, and one flat record a design.
// [Sweep] and [Comparison] make reports, and [Report.Write] prints one in a [Format].
package report
