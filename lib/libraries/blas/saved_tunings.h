// A tuning is the sizes of the tiles in CLBlast's kernel for large products. cocl-tune-blas finds a
// good one for a device and saves it in the disk cache, and cuBLAS gives it to CLBlast.
#pragma once

#include <cocl_opencl.h>
#include <stdbool.h>

#include <clblast_c.h>

// CLBlast's names: the sides of a tile and of a work-group, the widths of vectors along each, the
// kind of kernel, the depth of a tile, and how the factors are loaded.
// clang-format off
#define TUNING_VALUES(X) \
    X(MWG) X(NWG) X(MDIMC) X(NDIMC) X(VWM) X(VWN) X(GEMMK) X(KREG) X(KWG) X(KWI) \
    X(MDIMA) X(NDIMB) X(SA) X(SB) X(STRM) X(STRN)
// clang-format on
#define TUNING_NUMBER(name) name,
enum { TUNING_VALUES(TUNING_NUMBER) TUNING_SIZE };
extern const char *tuning_names[TUNING_SIZE];

typedef struct {
    size_t values[TUNING_SIZE];
} Tuning;

// For the rest of this process. False if CLBlast refuses it.
bool apply_tuning(cl_device_id device, CLBlastPrecision precision, const Tuning *tuning);
// False if the cache can't be written.
bool save_tuning(cl_device_id device, CLBlastPrecision precision, const Tuning *tuning);
void apply_saved_tuning(cl_device_id device, CLBlastPrecision precision);
