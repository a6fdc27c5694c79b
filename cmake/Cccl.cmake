# Fetches CCCL, which is Thrust, CUB and libcu++, and unpacks it unchanged in lib/cocl/cccl. This
# happens once for each build folder. The headers come from NVIDIA's Python package cuda-cccl, which
# is under the Apache licence, unlike nvidia-cuda-cccl. They are the same for every processor and
# Python, so all hosts take one file. See third_party/README.md.
set(cccl_version 1.2.1)
set(cccl_platform manylinux_2_26_x86_64)
set(cccl_file cuda_cccl-${cccl_version}-cp312-cp312-${cccl_platform}.whl)
set(cccl_sha256 0b480822bbff1d1a89210a4839ab0f424cf5b7cadfa753b7049f7e4122f71b51)
set(COCL_DOWNLOADS ${PROJECT_BINARY_DIR}/downloads CACHE PATH "Where CCCL's package is, or is put")

set(COCL_CCCL lib/cocl/cccl)
# The package's own CMake files count on this path.
set(COCL_CCCL_PACKAGE ${COCL_CCCL}/cuda/cccl/headers)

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

function(cocl_unpack_cccl folder)
  set(package ${COCL_DOWNLOADS}/${cccl_file})
  if(NOT EXISTS ${package})
    cocl_download_cccl()
  endif()
  file(SHA256 ${package} found)
  if(NOT found STREQUAL cccl_sha256)
    message(FATAL_ERROR "${package} has the checksum ${found}, not ${cccl_sha256}. Delete it, and "
                        "it will be fetched again.")
  endif()
  file(REMOVE_RECURSE ${folder})
  file(ARCHIVE_EXTRACT INPUT ${package} DESTINATION ${folder}
       PATTERNS cuda/cccl/headers/include/*/* cuda/cccl/headers/lib)
  file(WRITE ${folder}/${cccl_sha256} "")
endfunction()

set(cccl ${PROJECT_BINARY_DIR}/${COCL_CCCL})
if(NOT EXISTS ${cccl}/${cccl_sha256})
  cocl_unpack_cccl(${cccl})
endif()
install(DIRECTORY ${cccl}/cuda DESTINATION ${COCL_CCCL})
install(FILES ${PROJECT_SOURCE_DIR}/third_party/cccl-licence.txt DESTINATION ${COCL_CCCL}
        RENAME LICENSE)
