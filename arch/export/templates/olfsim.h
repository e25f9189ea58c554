/* A trained quantizer, written by olfsim. It needs only <stdint.h>, and uses no floats and no heap.
 * {{.Spec.Design}} */
#ifndef OLFSIM_H
#define OLFSIM_H

#include <stdint.h>

#define OLFSIM_DIM {{.Spec.Dim}}
#define OLFSIM_STAGES {{.Stages}}
#define OLFSIM_LABELS {{len .Labels}}

/* {{if .Spec.Sensor}}A raw reading{{else}}A reading that has been scaled as the model's file says{{end}}, in the format {{.Reading}}. */
typedef {{.ReadingType}} olfsim_reading;

/* Gives each stage's winner, from 0. Returns an index into olfsim_labels, or 0 if there are none. */
int olfsim_encode(const olfsim_reading readings[OLFSIM_DIM], uint16_t code[OLFSIM_STAGES]);
{{if .Labels}}
extern const char *const olfsim_labels[OLFSIM_LABELS];
{{end}}
#endif
