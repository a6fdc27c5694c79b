// The CUDA toolkit's own runtime starts by asking the driver for tables of private functions, which
// cocl does not have. Its every call then fails, and many programs don't look at the status. So
// this tells the user which file holds that runtime, once for each file.
#include <dlfcn.h>

#include "runtime/api/driver/face.h"

static Status refuse(const Dl_info *caller) {
    static const void *told[64];
    static size_t told_count;
    for (size_t i = 0; i < told_count; i++)
        if (told[i] == caller->dli_fbase) return cudaErrorNotSupported;
    if (told_count == COUNT_OF(told)) return cudaErrorNotSupported;
    told[told_count++] = caller->dli_fbase;
    complain("%s holds the CUDA toolkit's own runtime, which can't work with cocl. Its CUDA calls "
             "will fail, so don't trust its results. Build it from source with cocl, or remove it "
             "if it is part of that toolkit.",
             caller->dli_fname);
    return cudaErrorNotSupported;
}

CUresult cuGetExportTable(const void **table, const CUuuid *id) {
    (void)id;
    if (table) *table = NULL;
    Dl_info caller;
    if (!dladdr(__builtin_return_address(0), &caller))
        caller = (Dl_info){.dli_fname = "this program"};
    return result_of(LOCKED(refuse(&caller)));
}
