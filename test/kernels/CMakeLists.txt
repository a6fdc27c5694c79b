# Each GROUP/NAME.cu, and each GROUP/NAME/ with a build script, is built once and then run in every
# setup of its group. Comment lines at the top of a case adjust that:
#   // flags: -lcublas                 adds compiler flags
#   // environment: NAME=VALUE         sets variables for the runs
#   // also: rusticl oclgrind          adds setups
#   // skip: oclgrind (the reason)     removes setups
#   // labels: slow (the reason)       adds labels; scripts/test runs slow cases only with --all
# A setup that is named after a form fails unless some kernel of the case runs in that form.
set(setups_of_core pocl weak rusticl oclgrind)
set(setups_of_warp pocl direct resumable lanes weak rusticl-direct oclgrind)
# Few kernels use this form by themselves, so it counts as slow unless a case asks for it.
set(slow_setups resumable)

function(read_directive variable source name)
  file(STRINGS ${source} lines REGEX "^(//|#) ${name}: " LIMIT_INPUT 1024)
  list(TRANSFORM lines REPLACE "^(//|#) ${name}: | \\(.*\\)$" "")
  list(JOIN lines " " text)
  separate_arguments(words UNIX_COMMAND "${text}")
  set(${variable} "${words}" PARENT_SCOPE)
endfunction()

function(add_case source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  foreach(directive flags environment also skip labels)
    read_directive(${directive} ${source} ${directive})
  endforeach()
  string(REGEX REPLACE "/build$" "" source ${source})
  file(RELATIVE_PATH case ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX REPLACE "\\.cu$" "" case ${case})
  cmake_path(GET case PARENT_PATH group)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${case})
  if(resumable IN_LIST setups_of_${group} OR resumable IN_LIST also)
    list(APPEND flags --all-forms)
  endif()
  cocl_add_test(${case}:build LABELS ${group} ${labels} PROVIDES ${case}
                COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-case ${source} ${folder} ${flags})

  # Storing a binary makes PoCL compile a kernel twice. The other groups cover the cache.
  if(group MATCHES "^(core|warp|language|device|texture)$")
    list(APPEND environment COCL_CACHE_LIMIT=0)
  endif()
  set(setups pocl ${setups_of_${group}} ${also} ${COCL_TEST_DEVICES})
  list(REMOVE_DUPLICATES setups)
  foreach(setup IN LISTS setups)
    string(REGEX REPLACE "=.*" "" name ${setup})
    string(REGEX REPLACE "^[^=]*=" "" device ${setup})
    set(run_labels ${group} ${labels} ${name})
    if(name IN_LIST slow_setups AND NOT name IN_LIST also)
      list(APPEND run_labels slow)
    endif()
    if(NOT name IN_LIST skip)
      cocl_add_test(${case}:${name} DEVICE ${device} LABELS ${run_labels} NEEDS ${case}
                    ENVIRONMENT ${environment}
                    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case ${folder})
      set_tests_properties(${case}:${name} PROPERTIES RESOURCE_LOCK ${case})
    endif()
  endforeach()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS */*.cu */*/build)
foreach(source IN LISTS sources)
  add_case(${source})
endforeach()
