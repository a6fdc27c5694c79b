// For NVRTC's -default-device: a function with no execution space is a device function.
#pragma clang force_cuda_host_device begin
