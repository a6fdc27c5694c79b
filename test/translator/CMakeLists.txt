# ir-to-opencl as a command. The last test uses Debian's Python, which has pyopencl.
cocl_add_test(translator/bad-input LABELS translator COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bad-input)
cocl_add_test(translator/errors LABELS translator COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/errors)
cocl_add_test(translator/growth LABELS translator COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/growth)
cocl_add_test(translator/limits LABELS translator COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits)
cocl_add_test(translator/ptx-form LABELS translator COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ptx-form)
cocl_add_test(translator/pyopencl DEVICE pocl LABELS translator
              COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/launch_by_signature.py)
