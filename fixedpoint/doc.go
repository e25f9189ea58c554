// Package fixedpoint is binary fixed-point arithmetic with formats chosen at run time: signed or
// unsigned, of 1 to 64 bits, with the binary point anywhere.
//
// A [Format] says how a raw integer stands for a number, and a [Value] is one such number.
// A [Target] says where a result goes: a format, a [Rounding] and an [Overflow] mode. Operations
// are its methods. Each computes the exact result, rounds it once, and then handles overflow;
// [Flags] tell the caller what was lost.
//
// [Cast], [Add], [Mul] and [Dot] do the same over a [Slice], with SIMD and without allocating.
// An [Accumulator] rounds at every step, as a register does. [SumFormat] and its kin derive formats
// that lose nothing, and a [Recorder] suggests one from the values that it has seen.
//
// There is no global state. Values and targets are small, and safe to copy.
package fixedpoint
