/* Checks olfsim.c against the simulator, on the rows that it was exported with. */
#include <stdio.h>

#include "olfsim.h"

#define ROWS {{.Rows}}L

static const olfsim_reading readings[] = { {{- .Readings -}} };

/* For each row, its code and then its class. */
static const int32_t expected[] = { {{- .Answers -}} };

int main(void) {
    long faults = 0;
    for (long row = 0; row < ROWS; row++) {
        const int32_t *want = &expected[row * (OLFSIM_STAGES + 1)];
        uint16_t code[OLFSIM_STAGES];
        int differs = olfsim_encode(&readings[row * OLFSIM_DIM], code) != want[OLFSIM_STAGES];
        for (int stage = 0; stage < OLFSIM_STAGES; stage++) differs |= code[stage] != want[stage];
        faults += differs;
    }
    printf("%s: %ld of %ld rows differ\n", faults ? "FAIL" : "PASS", faults, ROWS);
    return faults != 0;
}
