# cocl_compile_kernels(LIST) has cocl compile each .cu file in the list, and puts its object there.
function(cocl_compile_kernels list)
  set(files ${${list}})
  list(FILTER files INCLUDE REGEX "\\.cu$")
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE source)
    cmake_path(GET file FILENAME name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CMAKE_CUDA_COMPILER_LAUNCHER} $<TARGET_FILE:cocl-driver> -O2
              -Xcompiler -fPIC,-fno-exceptions,-fvisibility=hidden -I${PROJECT_SOURCE_DIR}/lib
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS cocl-driver ${COCL_HEADERS_STAMP} ${source}
      DEPFILE ${object}.d
      COMMENT "Compiling the kernels of ${file}"
      VERBATIM)
    list(REMOVE_ITEM ${list} ${file})
    list(APPEND ${list} ${object})
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# cocl_version_tags(TARGET NAME V...) serves programs that ask for symbols of any version
# libNAME.so.V. The library has those versions, and the loader takes a symbol with none for any.
function(cocl_version_tags target name)
  list(TRANSFORM ARGN REPLACE ".+" "lib${name}.so.\\0 {}" OUTPUT_VARIABLE tags)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "${tags};\n")
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
endfunction()

# cocl_cuda_library(TARGET NAME [VERSIONS V...] [VERSIONED_SYMBOLS] [STANDALONE] SOURCES FILE...)
# builds one of CUDA's libraries, and puts it in the toolkit as libNAME.so and each libNAME.so.V.
# VERSIONED_SYMBOLS is for a library whose symbols NVIDIA gives a version. It is linked with
# libcocl and lib/libraries/common, unless it is STANDALONE and so needs no device. The sources
# are C, and CUDA for kernels (lib/libraries/common/work.h).
function(cocl_cuda_library target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "VERSIONED_SYMBOLS;STANDALONE" "" "VERSIONS;SOURCES")
  cocl_compile_kernels(arg_SOURCES)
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
    cocl_version_tags(${target} ${name} ${arg_VERSIONS})
  endif()
  cocl_toolkit_library(${target} ${name} ${arg_VERSIONS})
endfunction()
