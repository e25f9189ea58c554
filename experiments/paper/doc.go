// Package paper reruns the experiments of Leen, Webb and Rehfuss, and judges each of their figures
// and claims by a stated rule. [Reproduce] does it all.
package paper
