# olfsim_0_constants.v defines what the other files use, so it comes first; sorted by name, it does.
RTL = $(sort $(wildcard rtl/*.v))

.PHONY: sim sim-verilator lint clean

sim:
	iverilog -g2012 -o sim.vvp -s olfsim_tb $(RTL) tb/olfsim_tb.v
	vvp -n sim.vvp

sim-verilator:
	verilator --binary --timing -O3 -Wno-WIDTH --top-module olfsim_tb $(RTL) tb/olfsim_tb.v
	obj_dir/Volfsim_tb

lint:
	verilator --lint-only -Wall --top-module olfsim_top $(RTL)

clean:
	rm -rf sim.vvp obj_dir
