// Package report lays out results for people and for programs.
//
// A [Report] holds both views: sections of tables and sentences, and one flat record a design.
// [Sweep], [Comparison] and their kin make reports. [Report.Write] prints one in a [Format],
// [WritePlot] draws its charts, and [Report.WritePage] puts it all on one HTML page.
package report
