// Separate compilation (-rdc), in which device code may use functions and variables of other files.
// Each file then gets a relocatable image, which holds LLVM bitcode instead of OpenCL C, and the
// code is translated only once those have been linked.
#pragma once

#include "util/tool/tool.h"
#include "ir2cl/ir2cl.h"

// An image that holds the module's bitcode and the options it was compiled with.
Image *ir2cl_relocatable(LLVMModuleRef module, const TranslateOptions *options);

typedef struct {
    const char *origin; // the file that it came from
    const Image *image;
    bool from_archive; // its definitions give way to others
} Relocatable;
typedef VECTOR(Relocatable) Relocatables;

// Joins the parts in one module, and sets the options that suit them all. `homes` gets the part
// that defines each kernel, by the kernel's name.
LLVMModuleRef ir2cl_link(Relocatables parts, TranslateOptions *options, Map *homes);
