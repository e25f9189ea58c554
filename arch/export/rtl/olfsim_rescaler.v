// Turns LANES components of the residual into the next stage's input (equation 5).
module olfsim_rescaler (
    input  wire [                `OLFSIM_STAGE_BITS-1:0] stage,
    input  wire [                 `OLFSIM_GAIN_BITS-1:0] gain,
    input  wire [`OLFSIM_LANES*`OLFSIM_RESIDUAL_BITS-1:0] residuals,
    output wire [   `OLFSIM_LANES*`OLFSIM_INPUT_BITS-1:0] rescaled
);
  localparam E = `OLFSIM_RESIDUAL_BITS, G = `OLFSIM_GAIN_BITS, X = `OLFSIM_INPUT_BITS;
  localparam [32*`OLFSIM_STAGES-1:0] SHIFTS = `OLFSIM_SHIFTS;

  wire signed [E+G-1:0] factor = {{E{1'b0}}, gain};

  genvar lane;
  generate
    for (lane = 0; lane < `OLFSIM_LANES; lane = lane + 1) begin : lanes
      wire signed [E+G-1:0] residual = {{G{residuals[lane*E+E-1]}}, residuals[lane*E+:E]};
      wire signed [E+G-1:0] product = `OLFSIM_NORMALIZES ? residual * factor : residual << SHIFTS[32*stage+:4];
      olfsim_cast #(E + G, 1, `OLFSIM_RESCALE_DROP, X, `OLFSIM_INPUT_SIGNED, `OLFSIM_ROUNDING, `OLFSIM_OVERFLOW) fit (product, 16'd0, rescaled[lane*X+:X]);
    end
  endgenerate
endmodule
