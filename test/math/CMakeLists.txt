# A quick slice of the comparison with MPFR. `ninja math-accuracy` is the full run; see docs/maths.md.
set(accuracy ${CMAKE_CURRENT_BINARY_DIR}/accuracy)
set(build_accuracy ${PROJECT_BINARY_DIR}/bin/cocl -std=c++17 -O1
    ${CMAKE_CURRENT_SOURCE_DIR}/accuracy.cu -o ${accuracy} -lmpfr)
cocl_add_test(math/accuracy:build LABELS math PROVIDES math/accuracy COMMAND ${build_accuracy})

function(add_slice name device environment pattern)
  cocl_add_test(math/accuracy:${name} DEVICE ${device} LABELS math ${name} NEEDS math/accuracy
                ENVIRONMENT ${environment} COMMAND ${accuracy} 1024 ${pattern})
endfunction()

# Most of the time goes on building kernels, and most of that on software doubles.
add_slice(pocl pocl "" ".")
add_slice(software pocl COCL_NO_FP64=1 "^(exp|log|pow|tanh|sin|fma|sqrt|__d(add|mul|div)_r.)$")
add_slice(rusticl rusticl "" "^(expf?|logf?|powf|sinf|sinpif|atan2f|float.float|comparef|__fsqrt_rn)$")
# PoCL's built-ins pass the experiments, so it can run what a GPU would.
add_slice(gpu pocl "COCL_GPU_MATHS=1;COCL_NO_DENORMALS=1"
          "^((exp.*|pow|tanh?|sin|cos|r?sqrt|erfc?|fmod|fm..?|__(exp|log|sin|fdivide))f|float.float)$")
add_slice(corrected pocl COCL_SOUND_DOUBLES=1 "^(sqrt|__ddiv_rn)$")

cocl_add_test(math/experiments DEVICE rusticl LABELS math rusticl
              COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/experiments.sh)
# Debian's Python has pyopencl.
cocl_add_test(math/matrix-layouts DEVICE intel LABELS math
              COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/matrix_layouts.py WMMA MFMA DPAS)

set(on_device ${PROJECT_SOURCE_DIR}/test/on-device)
add_custom_target(math-accuracy USES_TERMINAL VERBATIM
  COMMAND ${build_accuracy}
  COMMAND ${on_device} pocl ${accuracy} 65536
  COMMAND ${CMAKE_COMMAND} -E env COCL_NO_FP64=1 ${on_device} pocl ${accuracy} 65536
  COMMAND ${on_device} rusticl ${accuracy} 65536)
