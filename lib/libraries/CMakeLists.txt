foreach(folder IN ITEMS common gemm blas fft rand rtc nvml nccl)
  add_subdirectory(${folder})
endforeach()
