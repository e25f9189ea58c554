// Package arch is the bulb–cortex network of Leen, Webb and Rehfuss, "Encoding and Classification
// in a Model of Olfactory Cortex": an online multistage vector quantizer.
//
// A [Design] says what to build, and a [Spec] is a design with nothing left to work out.
// A [Network] runs the paper's loop, which is in loop.go, over any [Datapath]. [Train] takes
// networks through their schedule. A [Codebook] turns codes back into vectors, and a [Classifier]
// turns them into labels.
//
// The words are the paper's. A cue is an input vector. It is sampled once a stage; at each sample
// the cells of one subnet compete for what the bulb holds. Stage 0 is the single root cell.
package arch
