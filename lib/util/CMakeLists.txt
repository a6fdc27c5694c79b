file(GLOB sources CONFIGURE_DEPENDS *.c os/*.c)
add_library(cocl-util STATIC ${sources})
target_link_libraries(cocl-util PUBLIC m)

# The layer that exits on an error, which only the command-line tools may link.
file(GLOB sources CONFIGURE_DEPENDS tool/*.c)
add_library(cocl-tool STATIC ${sources})
target_link_libraries(cocl-tool PUBLIC cocl-util)
