// Finds the gain of equation 6 from the winner's distance, one bit a clock: a restoring square
// root, a clock to form the divisor, and a restoring division.
module olfsim_gain (
    input  wire                             clk,
    input  wire                             start,
    input  wire                             run,
    input  wire [`OLFSIM_DISTANCE_BITS-1:0] distance,
    output wire                             last,  // this clock is the last to run
    output wire [    `OLFSIM_GAIN_BITS-1:0] gain
);
  localparam ROOT = `OLFSIM_ROOT_STEPS, G = `OLFSIM_GAIN_BITS, W = `OLFSIM_DIVIDER_BITS;
  localparam [W+G-1:0] NUMERATOR = `OLFSIM_NUMERATOR;
  localparam [W-1:0] OFFSET = `OLFSIM_OFFSET, MAX_NORM = `OLFSIM_MAX_NORM;
  localparam [G-1:0] LEAST = 1, ONE = LEAST << `OLFSIM_GAIN_FRAC;
  localparam [7:0] FORM = ROOT, LAST = ROOT + G;

  reg [7:0] step;
  reg [2*ROOT-1:0] radicand;
  reg [W-1:0] operand, remainder;  // the operand is the root, and then the divisor
  reg [G-1:0] quotient;  // which the numerator's low bits leave as it enters
  reg too_large;

  wire [2*ROOT-1:0] scaled;
  olfsim_cast #(`OLFSIM_DISTANCE_BITS, 0, -`OLFSIM_ROOT_SHIFT, 2 * ROOT, 0) scale (distance, 16'd0, scaled);

  wire rooting = step < FORM;
  wire [W+1:0] partial = rooting ? {remainder, radicand[2*ROOT-1-:2]} : {1'b0, remainder, quotient[G-1]};
  wire [W+1:0] trial = rooting ? {operand, 2'b01} : {2'b00, operand};
  wire [W+2:0] difference = {1'b0, partial} - {1'b0, trial};
  wire goes = !difference[W+2];
  wire [W-1:0] divisor = (operand > MAX_NORM ? MAX_NORM : operand) + OFFSET;
  wire [G:0] shifted = {quotient, goes};

  always @(posedge clk)
    if (start) begin
      step <= 8'd0;
      radicand <= scaled;
      operand <= {W{1'b0}};
      remainder <= {W{1'b0}};
    end else if (run) begin
      step <= step + 8'd1;
      if (step == FORM) begin
        operand <= divisor;
        {remainder, quotient} <= NUMERATOR;
        too_large <= divisor <= NUMERATOR[W+G-1:G];
      end else begin
        remainder <= goes ? difference[W-1:0] : partial[W-1:0];
        if (rooting) begin
          radicand <= radicand << 2;
          operand <= {operand[W-2:0], goes};
        end else quotient <= shifted[G-1:0];
      end
    end

  assign last = step == LAST;
  assign gain = too_large ? {G{1'b1}} : quotient < ONE ? ONE : quotient;

  wire unused = &{1'b0, difference, shifted};
endmodule
