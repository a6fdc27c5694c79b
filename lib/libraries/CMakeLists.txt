foreach(folder IN ITEMS common gemm dnn blas solver fft rand rtc nvvm jitlink sparse nvml nccl)
  add_subdirectory(${folder})
endforeach()
