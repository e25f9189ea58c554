// Measures one cell: subtracts LANES components of its weight from the bulb each clock, and sums
// their squares (equations 1 and 3).
module olfsim_unit (
    input  wire                                          clk,
    input  wire                                          clear,
    input  wire                                          accumulate,
    input  wire [                     `OLFSIM_LANES-1:0] present,   // the lanes that hold a component
    input  wire [   `OLFSIM_LANES*`OLFSIM_INPUT_BITS-1:0] bulb,
    input  wire [    `OLFSIM_LANES*`OLFSIM_WORD_BITS-1:0] words,     // of the weight memory
    output wire [`OLFSIM_LANES*`OLFSIM_RESIDUAL_BITS-1:0] residuals,
    output wire [              `OLFSIM_DISTANCE_BITS-1:0] distance
);
  localparam LANES = `OLFSIM_LANES, X = `OLFSIM_INPUT_BITS, V = `OLFSIM_WORD_BITS, W = `OLFSIM_WEIGHT_BITS;
  localparam DIFFERENCE = `OLFSIM_DIFFERENCE_BITS, E = `OLFSIM_RESIDUAL_BITS, SUM = `OLFSIM_SUM_BITS;

  wire [LANES*SUM-1:0] squares;

  genvar lane;
  generate
    for (lane = 0; lane < LANES; lane = lane + 1) begin : lanes
      wire [W-1:0] weight;
      wire [DIFFERENCE-1:0] x, w;
      wire [E-1:0] residual;
      olfsim_cast #(V, `OLFSIM_WORD_SIGNED, `OLFSIM_GUARD, W, `OLFSIM_WEIGHT_SIGNED) read (words[lane*V+:V], 16'd0, weight);
      olfsim_cast #(X, `OLFSIM_INPUT_SIGNED, -`OLFSIM_INPUT_PLACES, DIFFERENCE) align_bulb (bulb[lane*X+:X], 16'd0, x);
      olfsim_cast #(W, `OLFSIM_WEIGHT_SIGNED, -`OLFSIM_WEIGHT_PLACES, DIFFERENCE) align_weight (weight, 16'd0, w);
      olfsim_cast #(DIFFERENCE, 1, `OLFSIM_RESIDUAL_DROP, E, 1, `OLFSIM_ROUNDING, `OLFSIM_RESIDUAL_OVERFLOW) subtract (x - w, 16'd0, residual);
      assign residuals[lane*E+:E] = present[lane] ? residual : {E{1'b0}};

      wire [E-1:0] e = residuals[lane*E+:E], size = e[E-1] ? -e : e;
      wire [SUM+E-1:0] square = {{SUM{1'b0}}, size} * {{SUM{1'b0}}, size};
      assign squares[lane*SUM+:SUM] = square[SUM-1:0];
      wire unused = &{1'b0, square};
    end
  endgenerate

  reg [SUM-1:0] sum, next_sum;
  integer i;
  always @* begin
    next_sum = sum;
    for (i = 0; i < LANES; i = i + 1) next_sum = next_sum + squares[i*SUM+:SUM];
  end

  always @(posedge clk)
    if (clear) sum <= {SUM{1'b0}};
    else if (accumulate) sum <= next_sum;

  olfsim_cast #(SUM, 0, `OLFSIM_DISTANCE_DROP, `OLFSIM_DISTANCE_BITS, 0, `OLFSIM_ROUNDING, `OLFSIM_OVERFLOW) narrow (sum, 16'd0, distance);
endmodule
