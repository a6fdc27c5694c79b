# Each NAME.sh drives the compiler as a user or a build system does, in an empty folder.
file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  cocl_add_test(driver/${name} DEVICE pocl LABELS driver ENVIRONMENT DOWNLOADS=${COCL_DOWNLOADS}
                COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run-case ${script})
endforeach()
