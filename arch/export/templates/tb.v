// Loads the memories, sends every cue, and checks each code and class against tb/expected.hex.
// Then it checks the weights, if the circuit learns, and the clock cycles that it all took.
module olfsim_tb;
  localparam CUES = {{.Cues}}, LOADS = {{.Loads}}, CHECKS = {{.Checks}}, EXPECTED = {{.Expected}}, CYCLES = 64'd{{.Cycles}};
  localparam [15:0] STALL_SEED = {{.StallSeed}};  // 0 for no stalls
  localparam A = `OLFSIM_ADDRESS_BITS, U = `OLFSIM_UNIT_BITS, PORT = `OLFSIM_PORT_BITS, CODE = `OLFSIM_CODE_BITS;
  localparam DATA = `OLFSIM_LANES * `OLFSIM_READING_BITS, V = `OLFSIM_WORD_BITS, BEATS = CUES * `OLFSIM_BEATS;

  reg [2+U+A+PORT-1:0] loads[0:LOADS-1];  // space, unit, address, data
  reg [16+U+A-1:0] checks[0:CHECKS];  // lanes, unit, address
  reg [DATA+1:0] beats[0:BEATS-1];  // conscience, learn, data
  reg [63:0] expected[0:EXPECTED-1];

  reg clk = 0, reset = 1, running = 0, in_valid = 0, mem_write = 0;
  reg [1:0] mem_space = 0;
  reg [U-1:0] mem_unit = 0;
  reg [A-1:0] mem_address = 0;
  reg [PORT-1:0] mem_write_data = 0;
  reg [15:0] stalls = STALL_SEED, lanes;
  reg [63:0] cycles = 0;
  integer sent = 0, received = 0, next = 0, faults = 0, i, j;

  wire in_ready, out_valid, idle;
  wire out_ready = !stalls[5];
  wire [DATA+1:0] offer = beats[sent%BEATS];
  wire [(`OLFSIM_STAGES-1)*CODE-1:0] out_code;
  wire [`OLFSIM_CLASS_BITS-1:0] out_class;
  wire [PORT-1:0] mem_read_data;

  olfsim_top dut (
      .clk(clk), .reset(reset),
      .in_valid(in_valid), .in_ready(in_ready), .in_data(offer[DATA-1:0]), .in_learn(offer[DATA]), .in_conscience(offer[DATA+1]),
      .out_valid(out_valid), .out_ready(out_ready), .out_code(out_code), .out_class(out_class),
      .idle(idle), .mem_write(mem_write), .mem_space(mem_space), .mem_unit(mem_unit), .mem_address(mem_address),
      .mem_write_data(mem_write_data), .mem_read_data(mem_read_data)
  );

  always #1 clk = !clk;

  task check(input [63:0] got);
    begin
      if (got !== expected[next]) begin
        if (faults < 10) $display("line %0d of tb/expected.hex is %0h, but the circuit gave %0h", next + 1, expected[next], got);
        faults = faults + 1;
      end
      next = next + 1;
    end
  endtask

  // Once it offers a beat, the sender holds it until it is taken.
  wire taken = in_valid && in_ready;
  always @(posedge clk)
    if (running && received < CUES) begin
      cycles <= cycles + 1;
      stalls <= {stalls[14:0], ^(stalls & 16'hb400)};
      if (taken) sent <= sent + 1;
      if (taken || !in_valid) in_valid <= !stalls[0] && sent + taken < BEATS;
      if (out_valid && out_ready) begin
        for (j = 0; j < `OLFSIM_STAGES - 1; j = j + 1) check(out_code[j*CODE+:CODE]);
        if (`OLFSIM_CODES > 0) check(out_class);
        received <= received + 1;
      end
      if (cycles > 2 * CYCLES) $fatal(1, "FAIL: the circuit hangs after %0d cues", received);
    end

  integer lane;
  initial begin
    $readmemh("tb/load.hex", loads);
    $readmemh("tb/weights.hex", checks);
    $readmemh("tb/cues.hex", beats);
    $readmemh("tb/expected.hex", expected);
    @(negedge clk) reset = 0;
    for (i = 0; i < LOADS; i = i + 1) begin
      {mem_write, mem_space, mem_unit, mem_address, mem_write_data} = {1'b1, loads[i]};
      @(negedge clk);
    end
    {mem_write, mem_space, running} = {1'b0, 2'd0, 1'b1};
    while (received < CUES) @(negedge clk);
    for (i = 0; i < CHECKS; i = i + 1) begin
      {lanes, mem_unit, mem_address} = checks[i];
      @(negedge clk);
      for (lane = 0; lane < lanes; lane = lane + 1) check(mem_read_data[lane*V+:V]);
    end
    if (faults > 0 || next != EXPECTED) $fatal(1, "FAIL: %0d of %0d values differ", faults, EXPECTED);
    if (cycles != CYCLES) $fatal(1, "FAIL: it took %0d cycles, and the clocked model %0d", cycles, CYCLES);
    $display("PASS: %0d cues, %0d values, %0d cycles", CUES, EXPECTED, cycles);
    $finish;
  end
endmodule
