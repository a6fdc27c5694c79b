add_library(cocl-host STATIC map_object.c objects.c spawn.c thread_shield.c)
target_link_libraries(cocl-host PUBLIC m)
