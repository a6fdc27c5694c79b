# The runtime's place in the toolkit, the files by which other builds find cocl, and the .deb.
cocl_toolkit_library(cocl-runtime cudart)
cocl_toolkit_library(cocl-runtime cuda 1)

# Each versioned name of libcudart is a small library over libcocl, for what differs by release.
# Its symbols carry NVIDIA's version. The same names in libcocl carry another, so that a program
# which asks for NVIDIA's gets the small library's even if libcocl was loaded first.
set(cudart ${PROJECT_SOURCE_DIR}/lib/cudart)
target_link_options(cocl-runtime PRIVATE LINKER:--version-script=${cudart}/overridden.map)
foreach(version IN ITEMS 11.0 12 13)
  string(REGEX MATCH "^[0-9]+" release ${version})
  set(target cocl-cudart${release})
  set(script ${PROJECT_BINARY_DIR}/CMakeFiles/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "libcudart.so.${version} { global: cuda*; local: *; };\n")
  if(release EQUAL 13)
    file(READ ${cudart}/overridden.map names)
    string(REGEX MATCHALL "cuda[A-Z][A-Za-z_]*" names "${names}")
    list(JOIN names ")SAME(" names)
    add_library(${target} SHARED ${cudart}/cudart13.c)
    target_compile_definitions(${target} PRIVATE "NAMES=SAME(${names})")
  else()
    add_library(${target} SHARED ${cudart}/cudart.c)
    target_compile_definitions(${target} PRIVATE RELEASE=${release})
  endif()
  target_link_libraries(${target} PRIVATE cocl-runtime ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  # It is loaded through a link in the toolkit, whose folder is then its origin.
  set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                                             INSTALL_RPATH $ORIGIN)
  install(TARGETS ${target})
  file(CREATE_LINK ../../../lib${target}.so.0 ${toolkit}/lib64/libcudart.so.${version} SYMBOLIC)
endforeach()

# CMake links libcudart_static.a by default, with no run path. Ours is a linker script that adds
# the OpenCL loader to an archive of one object. Taken whole, that object also serves the shared
# libraries in the program, and its internal names can't clash with the program's.
set(whole_runtime ${PROJECT_BINARY_DIR}/CMakeFiles/runtime.o)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(finish_optimising -flto=auto -flinker-output=nolto-rel)
endif()
add_custom_command(
  OUTPUT ${whole_runtime}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${whole_runtime} ${finish_optimising}
          $<TARGET_OBJECTS:cocl-runtime-objects> $<TARGET_FILE:cocl-image>
          $<TARGET_FILE:cocl-jit> $<TARGET_FILE:cocl-cache> $<TARGET_FILE:cocl-util>
          ${ZSTD_ARCHIVE}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --localize-symbol=ZSTD*
          --localize-symbol=ZBUFF* --localize-symbol=HUF* --localize-symbol=FSE*
          --localize-symbol=ERR_* ${whole_runtime}
  DEPENDS cocl-runtime-objects $<TARGET_OBJECTS:cocl-runtime-objects> cocl-image cocl-jit
          cocl-cache cocl-util
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(cocl-runtime-static STATIC ${whole_runtime})
set_target_properties(cocl-runtime-static PROPERTIES OUTPUT_NAME cocl-runtime LINKER_LANGUAGE C
                                                     ARCHIVE_OUTPUT_DIRECTORY ${toolkit}/lib64)
# CMake also links libcudadevrt.a, always from this folder. If it has found NVIDIA's libcudart in a
# system folder, as CMake 4 does by preference, the archive is drawn in and overrides that.
foreach(name cudart_static cudadevrt)
  file(WRITE ${toolkit}/lib64/lib${name}.a "INPUT(libcocl-runtime.a AS_NEEDED(libOpenCL.so.1 libm.so.6))\n")
endforeach()
add_dependencies(cocl-driver cocl-runtime cocl-runtime-static)

include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)
configure_file(${templates}/cocl-config.cmake lib/cmake/cocl/cocl-config.cmake COPYONLY)
write_basic_package_version_file(lib/cmake/cocl/cocl-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
configure_file(${templates}/cocl.pc.in lib/pkgconfig/cocl.pc @ONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake ${PROJECT_BINARY_DIR}/lib/pkgconfig
        DESTINATION lib)

set(manual ${PROJECT_BINARY_DIR}/share/man/man1/cocl.1)
add_custom_command(
  OUTPUT ${manual}
  COMMAND ${CMAKE_COMMAND} -DCOCL=$<TARGET_FILE:cocl-driver> -DOUTPUT=${manual}
          -DVERSION=${PROJECT_VERSION} -P ${templates}/manual.cmake
  DEPENDS cocl-driver ${templates}/manual.cmake ${templates}/cocl.1.in
  VERBATIM)
add_custom_target(cocl-manual ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/cocl RENAME copyright)
# These are compiled in, so their notices go with every copy.
foreach(library IN ITEMS xxhash zstd)
  file(REAL_PATH /usr/share/doc/lib${library}-dev/copyright notice)
  install(FILES ${notice} DESTINATION share/doc/cocl/licences RENAME ${library} OPTIONAL)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ ${PROJECT_SOURCE_DIR}/examples
        DESTINATION share/doc/cocl)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cocl project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A compiler with nvcc's command line, and the CUDA runtime and libraries over OpenCL.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${COCL_LLVM_MAJOR}, libllvm${COCL_LLVM_MAJOR}, g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "pocl-opencl-icd | opencl-icd, libomp-${COCL_LLVM_MAJOR}-dev")
include(CPack)
