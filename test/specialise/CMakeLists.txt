cocl_add_test(specialise/launches DEVICE pocl LABELS specialise
              COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case
                      ${CMAKE_CURRENT_SOURCE_DIR}/launches.sh)

cocl_add_unit_test(specialise history cocl-runtime-objects)
cocl_add_unit_test(specialise registers cocl-runtime-objects)
