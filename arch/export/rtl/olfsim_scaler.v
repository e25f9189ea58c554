// Turns LANES raw readings into input words: less its mean, times its factor, shifted down to nearest.
module olfsim_scaler (
    input  wire [                `OLFSIM_BEAT_BITS-1:0] beat,
    input  wire [`OLFSIM_LANES*`OLFSIM_READING_BITS-1:0] readings,
    output wire [  `OLFSIM_LANES*`OLFSIM_INPUT_BITS-1:0] cue
);
  localparam LANES = `OLFSIM_LANES, R = `OLFSIM_READING_BITS, X = `OLFSIM_INPUT_BITS, HALF_UP = 0;
  localparam C = R + `OLFSIM_READING_EXTRA + 2, P = C + 16;

  genvar lane;
  generate
    if (`OLFSIM_SCALES) begin : scaling
      localparam [64*LANES*`OLFSIM_BEATS-1:0] MEANS = `OLFSIM_MEANS;
      localparam [32*LANES*`OLFSIM_BEATS-1:0] FACTORS = `OLFSIM_FACTORS, PLACES = `OLFSIM_PLACES;
      wire [64*LANES-1:0] means = MEANS[64*LANES*beat+:64*LANES];
      wire [32*LANES-1:0] factors = FACTORS[32*LANES*beat+:32*LANES], places = PLACES[32*LANES*beat+:32*LANES];
      for (lane = 0; lane < LANES; lane = lane + 1) begin : lanes
        wire [C-1:0] reading;
        olfsim_cast #(R, `OLFSIM_READING_SIGNED, -`OLFSIM_READING_EXTRA, C) lift (readings[lane*R+:R], 16'd0, reading);
        wire [C-1:0] centred = reading - means[64*lane+:C];
        wire signed [P-1:0] product = $signed({{16{centred[C-1]}}, centred}) * $signed({{C{1'b0}}, factors[32*lane+:16]});
        wire signed [P:0] halves = $signed({product, 1'b0}) >>> places[32*lane+:7];
        olfsim_cast #(P + 1, 1, 1, X, `OLFSIM_INPUT_SIGNED, HALF_UP) fit (halves, 16'd0, cue[lane*X+:X]);
      end
      wire unused = &{1'b0, means, factors, places};
    end else begin : no_scaling
      assign cue = readings;
      wire unused = &{1'b0, beat};
    end
  endgenerate
endmodule
