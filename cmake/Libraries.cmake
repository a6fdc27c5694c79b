# cocl_cuda_library(TARGET NAME VERSIONS SOURCE...) builds one of CUDA's libraries over libcocl, and
# puts it in the toolkit as libNAME.so. Its symbols carry the first of the versions, as NVIDIA's do.
function(cocl_cuda_library target name versions)
  add_library(${target} SHARED ${ARGN})
  target_link_libraries(${target} PRIVATE cocl-library m)
  list(GET versions 0 version)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/symbols.map)
  file(CONFIGURE OUTPUT ${script}
       CONTENT "lib${name}.so.${version} { global: ${name}*; cocl_*; local: *; };\n")
  # It stays loaded because libcocl may hold its functions, in graphs and as callbacks.
  target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-z,nodelete
                                        LINKER:-Bsymbolic-functions LINKER:--no-undefined)
  cocl_toolkit_library(${target} ${name} ${versions})
endfunction()
