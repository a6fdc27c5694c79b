# With no versioned name, so that the driver's own tools, such as nvidia-smi, never load it.
cocl_cuda_library(cocl-nvml nvidia-ml SOURCES nvml.c)
