// Thrust includes this name. NVIDIA's file models its own GPUs on the host; here occupancy comes
// only from the runtime API, which asks the device.
#include "cuda_runtime_api.h"
