// Compiles standard input with NVRTC, and writes the image to standard output.
#include "check.h"
#include <nvrtc.h>

int main() {
    static char source[1 << 16], image[1 << 20];
    CHECK(fread(source, 1, sizeof source - 1, stdin));
    nvrtcProgram program;
    size_t size;
    OK(nvrtcCreateProgram(&program, source, "module.cu", 0, nullptr, nullptr));
    OK(nvrtcCompileProgram(program, 0, nullptr));
    OK(nvrtcGetPTXSize(program, &size));
    CHECK(size <= sizeof image);
    OK(nvrtcGetPTX(program, image));
    return fputs(image, stdout) < 0;
}
