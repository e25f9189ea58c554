// Takes a value into another fixed-point format: rounds once, then handles overflow.
module olfsim_cast #(
    parameter IN_BITS    = 8,
    parameter IN_SIGNED  = 1,
    parameter DROP       = 0,  // fraction bits to round away; if negative, to add
    parameter OUT_BITS   = 8,
    parameter OUT_SIGNED = 1,
    parameter ROUNDING   = 6,  // one of the modes below
    parameter OVERFLOW   = 0
) (
    input  wire [ IN_BITS-1:0] value,
    input  wire [        15:0] random,  // for stochastic rounding
    output wire [OUT_BITS-1:0] result
);
  localparam HALF_UP = 0, HALF_DOWN = 1, HALF_EVEN = 2, HALF_ODD = 3, HALF_AWAY = 4, HALF_ZERO = 5;
  localparam CEIL = 7, TRUNC = 8, AWAY = 9, JAM_ODD = 10, JAM = 11, STOCHASTIC = 12;  // 6 is floor
  localparam SAT_SYM = 1, SAT_ZERO = 2, WRAP = 3;  // 0 is sat

  localparam DOWN = DROP > 0 ? DROP : 0, UP = DROP < 0 ? -DROP : 0;
  localparam W = (IN_BITS + UP > OUT_BITS + DOWN ? IN_BITS + UP : OUT_BITS + DOWN) + 2;
  localparam [W-1:0] ZERO = 0, ONE = 1, ALL = (ONE << DOWN) - ONE, HALF = ALL - (ALL >> 1), UNDER_HALF = ALL >> 1;
  localparam signed [W-1:0] MAX = (ONE << (OUT_BITS - OUT_SIGNED)) - ONE;
  localparam signed [W-1:0] MIN = OUT_SIGNED == 0 ? ZERO : OVERFLOW == SAT_SYM ? -MAX : ~MAX;

  wire negative = IN_SIGNED != 0 && value[IN_BITS-1];
  wire [W-1:0] wide = {{(W - IN_BITS) {negative}}, value} << UP;
  wire odd = wide[DOWN];
  wire [W+15:0] dither = {ZERO, random} << DOWN;

  // Every mode adds a bias below the last place and takes the floor.
  wire [W-1:0] bias =
      ROUNDING == HALF_UP    ? HALF :
      ROUNDING == HALF_DOWN  ? UNDER_HALF :
      ROUNDING == HALF_EVEN  ? (odd ? HALF : UNDER_HALF) :
      ROUNDING == HALF_ODD   ? (odd ? UNDER_HALF : HALF) :
      ROUNDING == HALF_AWAY  ? (negative ? UNDER_HALF : HALF) :
      ROUNDING == HALF_ZERO  ? (negative ? HALF : UNDER_HALF) :
      ROUNDING == CEIL       ? ALL :
      ROUNDING == TRUNC      ? (negative ? ALL : ZERO) :
      ROUNDING == AWAY       ? (negative ? ZERO : ALL) :
      ROUNDING == STOCHASTIC ? dither[W+15:16] : ZERO;
  wire jammed = DOWN > 0 && (ROUNDING == JAM || ROUNDING == JAM_ODD && (wide & ALL) != ZERO);
  wire signed [W-1:0] floor = $signed(wide + bias) >>> DOWN;
  wire signed [W-1:0] rounded = {floor[W-1:1], floor[0] | jammed};

  assign result =
      OVERFLOW == WRAP || rounded >= MIN && rounded <= MAX ? rounded[OUT_BITS-1:0] :
      OVERFLOW == SAT_ZERO ? ZERO[OUT_BITS-1:0] : negative ? MIN[OUT_BITS-1:0] : MAX[OUT_BITS-1:0];

  wire unused = &{1'b0, dither[15:0]};
endmodule
