find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "cocl needs xxHash's header. On Debian: apt install libxxhash-dev")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c os/*.c)
add_library(cocl-util STATIC ${sources})
target_include_directories(cocl-util SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(cocl-util PUBLIC m)

# The layer that exits on an error, which only the command-line tools may link.
file(GLOB sources CONFIGURE_DEPENDS tool/*.c)
add_library(cocl-tool STATIC ${sources})
target_link_libraries(cocl-tool PUBLIC cocl-util)
