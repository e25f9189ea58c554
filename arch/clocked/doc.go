// Package clocked is the circuit of the fixed datapath, clock by clock.
//
// A [Circuit] holds the sizes that a design implies; the Verilog and the cost model read them too.
// A [Machine] has its registers and memories, and steps as the Verilog does. [Drive] sends it cues.
package clocked
