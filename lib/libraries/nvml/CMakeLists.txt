add_library(cocl-nvml SHARED nvml.c)
target_link_libraries(cocl-nvml PRIVATE cocl-library)
target_link_options(cocl-nvml PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
# With no versioned name, so that the driver's own tools, such as nvidia-smi, never load it.
cocl_toolkit_library(cocl-nvml nvidia-ml)
