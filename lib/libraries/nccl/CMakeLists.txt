# With no versioned name, so that a framework which brings NVIDIA's NCCL still loads that one.
cocl_cuda_library(cocl-nccl nccl SOURCES communicators.c exchanges.c)
