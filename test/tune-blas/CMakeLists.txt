# Slow, because CLBlast builds its kernels for each tuning.
cocl_add_test(tune-blas/saved DEVICE pocl LABELS libs slow
              ENVIRONMENT TUNE=${PROJECT_BINARY_DIR}/bin/cocl-tune-blas
              COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case
                      ${CMAKE_CURRENT_SOURCE_DIR}/saved.sh)
