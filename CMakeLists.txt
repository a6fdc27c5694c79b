cmake_minimum_required(VERSION 3.20)
project(cocl VERSION 0.1.0 LANGUAGES C DESCRIPTION "Runs CUDA programs on OpenCL 1.2 devices")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  set(CMAKE_C_FLAGS_RELEASE "-O2" CACHE STRING "Flags of a release build" FORCE)
endif()
option(COCL_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${COCL_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE COCL_VERSION="${PROJECT_VERSION}")
include_directories(lib)

# The build tree has the shape of an install.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_INSTALL_LIBDIR lib)

include(cmake/Llvm.cmake)
include(cmake/Toolkit.cmake)
include(cmake/Testing.cmake)

file(GLOB parts CONFIGURE_DEPENDS lib/*/CMakeLists.txt cmd/*/CMakeLists.txt test/*/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

if(TARGET cocl-runtime)
  cocl_toolkit_library(cocl-runtime cudart 11.0 12)
endif()
