// Package analogsim models what analog hardware does to a signal. It knows nothing of networks.
//
// [Uniform] is the noise of Leen, Webb and Rehfuss. The leaf packages random and portable hold
// the generator and the elementary functions that give the same bits on every machine.
package analogsim
