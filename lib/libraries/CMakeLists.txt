foreach(folder IN ITEMS common gemm dnn blas solver fft rand rtc sparse nvml nccl)
  add_subdirectory(${folder})
endforeach()
