# It lives only in the toolkit, which is installed as it is.
add_executable(bin2c main.c)
target_link_libraries(bin2c PRIVATE cocl-tool)
set_target_properties(bin2c PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${toolkit}/bin)
