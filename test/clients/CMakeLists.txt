# A slice of the tests in Debian's pygpu. The `run` script has the clients that take longer.
cocl_add_test(clients/pygpu DEVICE pocl LABELS clients
              ENVIRONMENT LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/${COCL_TOOLKIT}/lib64
              COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/pygpu_slice.py)
