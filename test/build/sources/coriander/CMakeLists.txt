cmake_minimum_required(VERSION 3.10)
project(coriander LANGUAGES CXX)
find_package(cocl REQUIRED)

cocl_add_library(answer STATIC ../answer.cu)
target_compile_definitions(answer PRIVATE ANSWER=5 main=print_answer)

file(WRITE ${CMAKE_BINARY_DIR}/main.cu "int print_answer();\nint main() { return print_answer(); }\n")
cocl_add_executable(program ${CMAKE_BINARY_DIR}/main.cu)
target_link_libraries(program answer cocl easycl)
set_property(TARGET program PROPERTY CXX_STANDARD 11)
