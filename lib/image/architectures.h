// The GPU architectures, such as 70 for sm_70, that the compiler and NVRTC list when a build tool
// asks. They accept any other too.
#pragma once

static const int listed_architectures[] = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};
