# cocl_cuda_library(TARGET NAME [VERSIONS V...] [VERSIONED_SYMBOLS] [STANDALONE] SOURCES FILE...)
# builds one of CUDA's libraries, and puts it in the toolkit as libNAME.so and each libNAME.so.V.
# With VERSIONED_SYMBOLS its symbols carry the first version, where NVIDIA's do. It is linked with
# libcocl and lib/libraries/common, unless it is STANDALONE and so needs no device.
function(cocl_cuda_library target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "VERSIONED_SYMBOLS;STANDALONE" "" "VERSIONS;SOURCES")
  add_library(${target} SHARED ${arg_SOURCES})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include/cocl)
  target_link_libraries(${target} PRIVATE cocl-util)
  # It binds to its own functions because NVIDIA's library may be in the same process.
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions LINKER:--exclude-libs,ALL
                                        LINKER:--no-undefined)
  if(NOT arg_STANDALONE)
    target_link_libraries(${target} PRIVATE cocl-library)
    # It stays loaded because libcocl may hold its functions, in graphs and as callbacks.
    target_link_options(${target} PRIVATE LINKER:-z,nodelete)
  endif()
  if(arg_VERSIONED_SYMBOLS)
    list(GET arg_VERSIONS 0 version)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/symbols.map)
    file(CONFIGURE OUTPUT ${script}
         CONTENT "lib${name}.so.${version} { global: ${name}*; cocl_*; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  endif()
  cocl_toolkit_library(${target} ${name} ${arg_VERSIONS})
endfunction()
