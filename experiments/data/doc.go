// Package data reads files into sets of vectors, and splits them into training and test sets.
//
// [Load] and [Reader] take delimited text as people save it, LIBSVM, .npy, .fvecs and WAV. Their
// errors name the file, the line and a remedy, and whatever they leave out they list in notes.
// [Vowels] needs no file. [WriteRows] and [WriteFile] write atomically.
package data
