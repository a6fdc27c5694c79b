foreach(folder IN ITEMS common gemm blas solver fft rand rtc sparse nvml nccl)
  add_subdirectory(${folder})
endforeach()
