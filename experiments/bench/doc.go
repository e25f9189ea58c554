// Package bench times olfsim beside its peers. It holds only benchmarks:
//
//	go test -run '^$' -bench . ./experiments/bench
//
// Each reports the peer's time over ours on the same work.
// docs/performance.md has the current ratios.
package bench
