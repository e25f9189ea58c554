// Package calc does fixed-point operations that are given as text: one with its working shown,
// or a table of them.
package calc
