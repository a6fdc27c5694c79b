// Keeps CLBlast's tunings in the disk cache (saved_tunings.h). One was checked only on its device,
// driver and CLBlast, so those are its key.
#include "saved_tunings.h"

#include <stdlib.h>

#include "cache/cache.h"
#include "util/basics.h"

#define ENTRY "clblast-tuning"

#define TUNING_NAME(name) #name,
const char *tuning_names[] = {TUNING_VALUES(TUNING_NAME)};

static Hash key_of(cl_device_id device, CLBlastPrecision precision) {
    const int numbers[] = {precision, CLBLAST_VERSION_MAJOR, CLBLAST_VERSION_MINOR,
                           CLBLAST_VERSION_PATCH};
    const cl_device_info questions[] = {CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION};
    Hash key = hash_bytes(HASH_START, numbers, sizeof numbers);
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        char answer[1024] = "";
        clGetDeviceInfo(device, questions[i], sizeof answer - 1, answer, NULL);
        key = hash_text(key, answer);
    }
    return key;
}

bool apply_tuning(cl_device_id device, CLBlastPrecision precision, const Tuning *tuning) {
    return CLBlastOverrideParameters(device, "Xgemm", precision, TUNING_SIZE, tuning_names,
                                     tuning->values) == CLBlastSuccess;
}

bool save_tuning(cl_device_id device, CLBlastPrecision precision, const Tuning *tuning) {
    cache_store(ENTRY, key_of(device, precision), (const unsigned char *)tuning, sizeof *tuning);
    return cache_is_writable();
}

void apply_saved_tuning(cl_device_id device, CLBlastPrecision precision) {
    size_t size;
    Tuning *tuning = (Tuning *)cache_load(ENTRY, key_of(device, precision), &size);
    if (tuning && size == sizeof *tuning) apply_tuning(device, precision, tuning);
    free(tuning);
}
