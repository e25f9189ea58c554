//go:build !amd64

package kernel

import "github.com/olfsim/olfsim/fixedpoint/simd"

// Run does the job, and reports whether the level has a kernel for it.
func (*Elementwise) Run(simd.Level) bool { return false }

// Run does the job, and reports whether the level has a kernel for it.
func (*Dot) Run(simd.Level) bool { return false }
