# find_package(cocl) gives:
#   cocl_add_executable(NAME SOURCE...) and cocl_add_library(NAME [STATIC|SHARED|MODULE] SOURCE...)
#     Like CMake's own commands, but cocl compiles the .cu sources, with the target's include
#     folders, definitions and C++ standard, and with the flags in the list COCL_FLAGS.
#   cocl::cocl, or just cocl   the runtime library and its headers
#   COCL_COMPILER, COCL_TOOLKIT_DIR
cmake_policy(VERSION 3.20)
get_filename_component(cocl_prefix ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
set(COCL_COMPILER ${cocl_prefix}/bin/cocl)
set(COCL_TOOLKIT_DIR ${cocl_prefix}/lib/cocl/toolkit)

if(NOT TARGET cocl::cocl)
  add_library(cocl::cocl SHARED IMPORTED)
  set_target_properties(cocl::cocl PROPERTIES
    IMPORTED_LOCATION ${cocl_prefix}/lib/libcocl.so.0
    INTERFACE_INCLUDE_DIRECTORIES ${cocl_prefix}/include/cocl)
endif()
# Projects written for Coriander link these names.
foreach(cocl_name cocl easycl clew)
  if(NOT TARGET ${cocl_name})
    add_library(${cocl_name} INTERFACE IMPORTED)
    target_link_libraries(${cocl_name} INTERFACE cocl::cocl)
  endif()
endforeach()

# Takes the .cu files out of a list, and puts in the objects that they are compiled to.
function(cocl_compile_sources target list)
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(host_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  set(result)
  foreach(item IN LISTS ${list})
    if(item MATCHES "\\.cu$")
      get_filename_component(source ${item} ABSOLUTE)
      get_filename_component(name ${item} NAME)
      string(MD5 folder ${source})
      set(folder ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.cocl/${folder})
      set(item ${folder}/${name}.o)
      file(MAKE_DIRECTORY ${folder})
      add_custom_command(
        OUTPUT ${item}
        COMMAND ${COCL_COMPILER} --forward-unknown-to-host-compiler -ccbin ${CMAKE_CXX_COMPILER}
                "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
                "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
                "$<$<BOOL:${standard}>:-std=c++${standard}>" ${host_flags}
                "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>" ${COCL_FLAGS}
                -MD -MF ${item}.d -c ${source} -o ${item}
        DEPENDS ${source}
        DEPFILE ${item}.d
        COMMENT "Compiling ${name} with cocl"
        COMMAND_EXPAND_LISTS VERBATIM)
    endif()
    list(APPEND result ${item})
  endforeach()
  set(${list} ${result} PARENT_SCOPE)
endfunction()

# Through properties, which leaves the project free to use either form of target_link_libraries.
function(cocl_link_runtime target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES cocl::cocl)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES cocl::cocl)
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
endfunction()

function(cocl_add_executable target)
  set(arguments ${ARGN})
  cocl_compile_sources(${target} arguments)
  add_executable(${target} ${arguments})
  cocl_link_runtime(${target})
endfunction()

function(cocl_add_library target)
  set(arguments ${ARGN})
  cocl_compile_sources(${target} arguments)
  add_library(${target} ${arguments})
  cocl_link_runtime(${target})
endfunction()
