# Objects, images and a program that a release built must run on today's libraries. Each release's
# folder was made by make-fixtures from sources/, on x86-64 Debian 12 with LLVM 19, and is never
# made again.
foreach(release IN ITEMS 773c064)
  cocl_add_test(released/${release} DEVICE pocl LABELS released
                ENVIRONMENT RELEASE=${CMAKE_CURRENT_SOURCE_DIR}/${release}
                COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case
                        ${CMAKE_CURRENT_SOURCE_DIR}/check.sh)
endforeach()
