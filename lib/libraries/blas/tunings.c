// CLBlast chooses the sizes of its tiles from a table of tunings by device. Before 1.6.3 it
// launches the wrong grid for one kind: its second product kernel (GEMMK 1) with a tile that is not
// square. Its C interface can set a tuning but not read one, so this reads the macros in the source
// that it asks to have built, and gives the device the same tuning with a square tile.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "blas.h"
#include "saved_tunings.h"
#include "util/basics.h"

#define VERSION                                                                                    \
    (10000 * CLBLAST_VERSION_MAJOR + 100 * CLBLAST_VERSION_MINOR + CLBLAST_VERSION_PATCH)

// CLBlast's definitions come before the defaults in its kernels.
static size_t macro_value(const char *source, const char *name) {
    char start[32];
    snprintf(start, sizeof start, "#define %s ", name);
    const char *found = strstr(source, start);
    return found ? strtoul(found + strlen(start), NULL, 10) : 0;
}

bool clblast_mend_tuning(cl_device_id device, const char *source) {
    Tuning tuning;
    size_t *values = tuning.values;
    for (size_t i = 0; i < TUNING_SIZE; i++) values[i] = macro_value(source, tuning_names[i]);
    if (VERSION >= 10603 || values[GEMMK] != 1 || values[MWG] == values[NWG]) return false;
    // The smaller side needs no more registers, but each work-item must have a vector.
    size_t side = larger(smaller(values[MWG], values[NWG]),
                         larger(values[MDIMC] * values[VWM], values[NDIMC] * values[VWN]));
    values[MWG] = values[NWG] = side;
    apply_tuning(device, (CLBlastPrecision)macro_value(source, "PRECISION"), &tuning);
    return true;
}
