# Each NAME.ll, in any folder here, is translated and checked against NAME.expected by run-case.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.ll)
foreach(input IN LISTS inputs)
  string(REGEX REPLACE "\\.ll$" "" case ${input})
  cocl_add_test(ir/${case} LABELS ir
                COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case ${CMAKE_CURRENT_SOURCE_DIR}/${input})
endforeach()
