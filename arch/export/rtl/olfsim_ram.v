// A memory with one write port and one registered read port, as block RAM has.
module olfsim_ram #(
    parameter BITS         = 8,
    parameter WORDS        = 2,
    parameter ADDRESS_BITS = 8
) (
    input  wire                    clk,
    input  wire                    write,
    input  wire [ADDRESS_BITS-1:0] write_address,
    input  wire [        BITS-1:0] write_data,
    input  wire [ADDRESS_BITS-1:0] read_address,
    output reg  [        BITS-1:0] read_data
);
  localparam USED = WORDS > 1 ? $clog2(WORDS) : 1;

  reg [BITS-1:0] words[0:WORDS-1];

  always @(posedge clk) begin
    if (write) words[write_address[USED-1:0]] <= write_data;
    read_data <= words[read_address[USED-1:0]];
  end

  wire unused = &{1'b0, write_address, read_address};
endmodule
