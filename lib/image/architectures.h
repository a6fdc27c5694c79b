// The architectures that the compiler and NVRTC list when asked. They accept any other too.
#pragma once

static const int listed_architectures[] = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};
