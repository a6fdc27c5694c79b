# Finds LLVM and the Clang that belongs to it. Defines the target cocl-llvm, COCL_LLVM_MAJOR,
# COCL_LLVM_BIN and COCL_CLANG. Pass -DLLVM_CONFIG=llvm-config-22 to choose a version.
set(LLVM_CONFIG "llvm-config-19;llvm-config-22;llvm-config-21;llvm-config-20;llvm-config"
    CACHE STRING "Names or paths of llvm-config, of which the first that exists is used")
find_program(llvm_config NAMES ${LLVM_CONFIG} NO_CACHE)
if(NOT llvm_config)
  message(FATAL_ERROR "LLVM 19 or later is missing. On Debian: apt install llvm-19-dev clang-19")
endif()

function(ask_llvm variable)
  execute_process(COMMAND ${llvm_config} ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()
ask_llvm(llvm_version --version)
ask_llvm(llvm_include --includedir)
ask_llvm(llvm_library --link-shared --libfiles)
ask_llvm(COCL_LLVM_BIN --bindir)
string(REGEX MATCH "^[0-9]+" COCL_LLVM_MAJOR "${llvm_version}")
set(COCL_CLANG ${COCL_LLVM_BIN}/clang CACHE INTERNAL "The Clang that cocl runs")
if(COCL_LLVM_MAJOR LESS 19 OR NOT EXISTS ${COCL_CLANG} OR NOT EXISTS ${llvm_include}/llvm-c/Core.h)
  message(FATAL_ERROR "${llvm_config} is LLVM ${llvm_version}. cocl needs 19 or later, with its "
                      "headers and Clang. On Debian: apt install llvm-19-dev clang-19")
endif()

add_library(cocl-llvm INTERFACE)
target_include_directories(cocl-llvm SYSTEM INTERFACE ${llvm_include})
target_link_libraries(cocl-llvm INTERFACE ${llvm_library})
# LLVM 22 deprecates the functions that use its global context, which suits a one-shot compiler.
target_compile_options(cocl-llvm INTERFACE
                       $<$<VERSION_GREATER_EQUAL:${COCL_LLVM_MAJOR},22>:-Wno-deprecated-declarations>)
