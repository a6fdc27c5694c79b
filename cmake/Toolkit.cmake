# Lays out our headers, and the folder that stands in for a CUDA toolkit, in the build tree. That
# folder holds relative links to our own files under NVIDIA's names, and is installed as it is.
set(COCL_CUDA_MAJOR 12)
set(COCL_CUDA_MINOR 9)
set(COCL_TOOLKIT lib/cocl/toolkit)
set(toolkit ${PROJECT_BINARY_DIR}/${COCL_TOOLKIT})

install(CODE "set(COCL_BUILD_TREE [[${PROJECT_BINARY_DIR}]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/Upgrade.cmake)

include(${CMAKE_CURRENT_LIST_DIR}/Cccl.cmake)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/cocl/*)
set(COCL_HEADERS_STAMP ${PROJECT_BINARY_DIR}/CMakeFiles/headers.stamp)
add_custom_command(
  OUTPUT ${COCL_HEADERS_STAMP}
  COMMAND ${CMAKE_COMMAND} -E rm -rf include/cocl
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/include/cocl include/cocl
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${COCL_CCCL_HEADERS} include/cocl
  COMMAND ${CMAKE_COMMAND} -E touch ${COCL_HEADERS_STAMP}
  DEPENDS ${headers} ${COCL_CCCL_STAMP}
  COMMENT "Copying the headers"
  VERBATIM)
add_custom_target(cocl-headers ALL DEPENDS ${COCL_HEADERS_STAMP})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/cocl DESTINATION include)

# CMake takes nvvm/libdevice as the sign of a toolkit.
file(MAKE_DIRECTORY ${toolkit}/lib64/stubs ${toolkit}/nvvm/libdevice)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/toolkit/nvcc DESTINATION ${toolkit}/bin)
file(CREATE_LINK ../../../include/cocl ${toolkit}/include SYMBOLIC)
file(CREATE_LINK lib64 ${toolkit}/lib SYMBOLIC)
file(WRITE ${toolkit}/version.txt "CUDA Version ${COCL_CUDA_MAJOR}.${COCL_CUDA_MINOR}.0\n")
file(CREATE_LINK ../lib64 ${toolkit}/nvvm/lib64 SYMBOLIC)
file(CREATE_LINK ../include ${toolkit}/nvvm/include SYMBOLIC)
# find_package looks here. CCCL's files find its headers from their own path, so links won't do.
foreach(name IN ITEMS cccl cub libcudacxx thrust)
  foreach(script IN ITEMS ${name}-config.cmake ${name}-config-version.cmake)
    file(RELATIVE_PATH original ${toolkit}/lib64/cmake/${name}
         ${COCL_CCCL_PACKAGE}/lib/cmake/${name}/${script})
    file(CONFIGURE OUTPUT ${toolkit}/lib64/cmake/${name}/${script}
         CONTENT "include(\"\${CMAKE_CURRENT_LIST_DIR}/${original}\")\n" @ONLY)
  endforeach()
endforeach()
install(DIRECTORY ${toolkit} DESTINATION lib/cocl USE_SOURCE_PERMISSIONS)

# Installs a shared library, and puts it in the toolkit under the name of NVIDIA's and under each
# version of that name that programs load: cocl_toolkit_library(cocl-blas cublas 11 12).
# It keeps a soname of its own, so a program linked with it never loads NVIDIA's instead.
function(cocl_toolkit_library target name)
  set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                                             INSTALL_RPATH $ORIGIN)
  install(TARGETS ${target})
  cocl_toolkit_links(${target} ${name} ${ARGN})
endfunction()

function(cocl_toolkit_links target name)
  get_target_property(own_name ${target} OUTPUT_NAME)
  if(NOT own_name)
    set(own_name ${target})
  endif()
  set(soname lib${own_name}.so.0)
  list(TRANSFORM ARGN PREPEND lib${name}.so.)
  foreach(link IN ITEMS ${soname} lib${name}.so ${ARGN})
    file(CREATE_LINK ../../../${soname} ${toolkit}/lib64/${link} SYMBOLIC)
  endforeach()
  # Makefiles look here for the driver's library.
  file(CREATE_LINK ../lib${name}.so ${toolkit}/lib64/stubs/lib${name}.so SYMBOLIC)
endfunction()

# Builds link these for NVTX and for static libraries, which need nothing here.
foreach(name nvToolsExt culibos)
  file(WRITE ${toolkit}/lib64/lib${name}.a "!<arch>\n")
endforeach()

# Clang compiles the host code of CUDA files, and its OpenMP calls need LLVM's library, which also
# serves GCC's. `g++ -fopenmp` looks for libgomp.so here first.
find_file(COCL_LIBOMP libomp.so.5 HINTS ${COCL_LLVM_BIN}/../lib)
if(COCL_LIBOMP)
  file(WRITE ${toolkit}/lib64/libgomp.so "INPUT(AS_NEEDED(libomp.so.5 libgomp.so.1))\n")
endif()
