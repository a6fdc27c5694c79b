# The program that `cocl-info --test` runs. Its kernels are translated here, so that it needs no
# compiler where it is installed.
set(objects)
foreach(name IN ITEMS arithmetic warps atomics pointers order)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu)
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND cocl-driver -O1 -arch=sm_70 -Xcompiler -fPIC,-fno-exceptions -c ${source} -o ${name}.o
    DEPENDS cocl-driver ${COCL_HEADERS_STAMP} ${source} arrays.h checks.h
    VERBATIM)
  list(APPEND objects ${name}.o)
endforeach()
add_executable(cocl-self-test main.c ${objects})
target_link_libraries(cocl-self-test PRIVATE cocl-runtime m)
set_target_properties(cocl-self-test PROPERTIES OUTPUT_NAME self-test INSTALL_RPATH $ORIGIN/..
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl)
install(TARGETS cocl-self-test DESTINATION lib/cocl)
