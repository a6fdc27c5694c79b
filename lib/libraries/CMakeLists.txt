foreach(folder IN ITEMS common gemm blas solver fft rand rtc nvml nccl)
  add_subdirectory(${folder})
endforeach()
