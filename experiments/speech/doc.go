// Package speech holds the paper's front end, which takes a vowel to 32 spectral values, and a
// synthesiser that makes vowels for it. Both give the same bits on every machine.
package speech
