# Fetches CCCL, which is Thrust, CUB and libcu++, once for each build folder. Its headers are left in
# COCL_CCCL_HEADERS, to be copied in beside ours, and its CMake files go in lib/cocl/cccl. They come
# unchanged from NVIDIA's Python package cuda-cccl, which is under the Apache licence, unlike
# nvidia-cuda-cccl. They are the same for every processor and Python, so all hosts take one file.
set(cccl_version 1.2.1)
set(cccl_platform manylinux_2_26_x86_64)
set(cccl_file cuda_cccl-${cccl_version}-cp312-cp312-${cccl_platform}.whl)
set(cccl_sha256 0b480822bbff1d1a89210a4839ab0f424cf5b7cadfa753b7049f7e4122f71b51)
set(COCL_DOWNLOADS ${PROJECT_BINARY_DIR}/downloads CACHE PATH "Where CCCL's package is, or is put")

set(cccl_unpacked ${PROJECT_BINARY_DIR}/CMakeFiles/cccl)
set(cccl_inside cuda/cccl/headers)
set(cccl_home lib/cocl/cccl)
set(COCL_CCCL_HEADERS ${cccl_unpacked}/${cccl_inside}/include)
set(COCL_CCCL_STAMP ${cccl_unpacked}/${cccl_sha256})
# The package's CMake files look for its headers by a path that ends like this.
set(COCL_CCCL_PACKAGE ${PROJECT_BINARY_DIR}/${cccl_home}/${cccl_inside})

function(cocl_download_cccl)
  message(STATUS "Fetching ${cccl_file}")
  execute_process(
    COMMAND python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all:
            --python-version 3.12 --platform ${cccl_platform} --dest ${COCL_DOWNLOADS}
            cuda-cccl==${cccl_version}
    RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "`python3 -m pip` could not fetch ${cccl_file}. Install pip (on Debian: apt "
                        "install python3-pip), or name a folder that has the file in COCL_DOWNLOADS.")
  endif()
endfunction()

function(cocl_unpack_cccl)
  set(package ${COCL_DOWNLOADS}/${cccl_file})
  if(NOT EXISTS ${package})
    cocl_download_cccl()
  endif()
  file(SHA256 ${package} found)
  if(NOT found STREQUAL cccl_sha256)
    message(FATAL_ERROR "${package} has the checksum ${found}, not ${cccl_sha256}. Delete it, and "
                        "it will be fetched again.")
  endif()
  file(REMOVE_RECURSE ${cccl_unpacked} ${PROJECT_BINARY_DIR}/${cccl_home})
  file(ARCHIVE_EXTRACT INPUT ${package} DESTINATION ${cccl_unpacked}
       PATTERNS ${cccl_inside}/include/*/* ${cccl_inside}/lib)
  file(COPY ${cccl_unpacked}/${cccl_inside}/lib DESTINATION ${COCL_CCCL_PACKAGE})
  file(CREATE_LINK ../../../../../../include/cocl ${COCL_CCCL_PACKAGE}/include SYMBOLIC)
  file(WRITE ${COCL_CCCL_STAMP} "")
endfunction()

if(NOT EXISTS ${COCL_CCCL_STAMP} OR NOT EXISTS ${COCL_CCCL_PACKAGE})
  cocl_unpack_cccl()
endif()
install(DIRECTORY ${PROJECT_BINARY_DIR}/${cccl_home}/ DESTINATION ${cccl_home})
install(FILES ${PROJECT_SOURCE_DIR}/third_party/cccl-licence.txt DESTINATION ${cccl_home}
        RENAME LICENSE)
