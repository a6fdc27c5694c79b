foreach(folder IN ITEMS common blas fft rand rtc nvml nccl)
  add_subdirectory(${folder})
endforeach()
