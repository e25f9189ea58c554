// Package fixedpoint is binary fixed-point arithmetic with formats chosen at run time.
//
// A [Format] says how a raw integer stands for a number. A [Target] adds a [Rounding] and an
// [Overflow] mode, and says where a result goes. Every result is the exact one, rounded once and
// then checked against the format's range; [Flags] tell the caller what was lost.
package fixedpoint
