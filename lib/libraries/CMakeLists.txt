foreach(folder IN ITEMS common blas fft rand rtc nvml)
  add_subdirectory(${folder})
endforeach()
