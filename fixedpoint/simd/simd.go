// Package simd tells which vector kernels this processor can run.
//
// GODEBUG=cpu.avx512f=off limits a program to AVX2, and GODEBUG=cpu.all=off to plain Go.
// The level changes speed, never results.
package simd

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Level is a set of instructions. Each level includes those below it.
type Level uint8

// The levels.
const (
	None   Level = iota // plain Go
	AVX2                // with FMA and POPCNT
	AVX512              // F, BW, DQ, VL and VNNI
)

// Best returns the highest level that the processor and GODEBUG allow.
func Best() Level {
	x86 := &cpu.X86
	switch {
	case runtime.GOARCH != "amd64" || !x86.HasAVX || !x86.HasAVX2 || !x86.HasFMA || !x86.HasPOPCNT:
		return None
	case x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ && x86.HasAVX512VL && x86.HasAVX512VNNI:
		return AVX512
	default:
		return AVX2
	}
}

// String returns the level's usual name.
func (l Level) String() string {
	return [...]string{None: "plain Go", AVX2: "AVX2", AVX512: "AVX-512"}[l]
}
