//go:build !amd64

package kernel

import "github.com/olfsim/olfsim/fixedpoint/simd"

// For returns the kernels for a level, if it has any.
func For(simd.Level, Numbers) (Set, bool) { return Set{}, false }
