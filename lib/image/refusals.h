// What to tell a user whose image is foreign, damaged or too new.
#pragma once

#include "image/image.h"

static inline const char *image_refusal(ImageStatus status) {
    if (status == IMAGE_TOO_NEW)
        return "this module needs a newer libcocl than version " COCL_VERSION;
    if (status == IMAGE_DAMAGED) return "this module is damaged; rebuild it";
    return "this is not a cocl module. cocl can't run nvcc's PTX, cubins or fatbins: "
           "rebuild it from its source, with cocl or its NVRTC";
}
