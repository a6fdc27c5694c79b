// Describes translated kernels' OpenCL arguments as JSON, given the form chosen for each kernel.
#pragma once

#include "image/image.h"

// JSON that says how to launch each kernel; forms[i] is the form of kernel i that was written.
const char *signature_json(const Image *image, const ImageForm *const *forms);
