# Runs first in an install. CMake can't put a link where an older cocl left a folder, and would fill
# a folder through an older link. So an entry of cocl's own folders goes if its kind has changed.
cmake_policy(VERSION 3.21)
file(GLOB_RECURSE entries LIST_DIRECTORIES true RELATIVE ${COCL_BUILD_TREE}
     ${COCL_BUILD_TREE}/include/cocl/* ${COCL_BUILD_TREE}/lib/cocl/*)

function(cocl_kind_of path result)
  if(IS_SYMLINK "${path}")
    set(${result} link PARENT_SCOPE)
  elseif(IS_DIRECTORY "${path}")
    set(${result} folder PARENT_SCOPE)
  else()
    set(${result} file PARENT_SCOPE)
  endif()
endfunction()

foreach(entry IN LISTS entries)
  get_filename_component(installed "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${entry}" ABSOLUTE)
  cocl_kind_of("${COCL_BUILD_TREE}/${entry}" new)
  cocl_kind_of("${installed}" old)
  if(NOT new STREQUAL old)
    file(REMOVE_RECURSE "${installed}")
  endif()
endforeach()
