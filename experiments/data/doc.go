// Package data reads files into sets of vectors, and splits them into training and test sets.
//
// [Load] takes delimited text as people save it, and .fvecs. Its errors name the file, the line
// and a remedy, and whatever it leaves out it lists in [Set.Notes]. [Vowels] needs no file.
package data
