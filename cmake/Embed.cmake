# embed(NAME SEPARATOR FILE...) makes NAME.c, which holds the files as the array NAME. Text files are
# parted by the hexadecimal bytes SEPARATOR. The build runs the rest of this file as a script.
function(embed name separator)
  add_custom_command(
    OUTPUT ${name}.c DEPENDS ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${name}.c -DSEPARATOR=${separator}
            "-DINPUTS=${ARGN}" -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
endfunction()
if(NOT CMAKE_SCRIPT_MODE_FILE)
  return()
endif()

set(digits "")
foreach(input IN LISTS INPUTS)
  file(READ ${input} contents HEX)
  string(APPEND digits "${contents}${SEPARATOR}")
endforeach()
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "#include <stddef.h>\nconst unsigned char ${NAME}[] = {${bytes}0};\n"
                     "const size_t ${NAME}_size = sizeof ${NAME} - 1;\n")
