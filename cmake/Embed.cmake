# Run as a script: writes OUTPUT, a C file that holds the files INPUTS as the array NAME. Text files
# are parted by the hexadecimal bytes SEPARATOR.
set(digits "")
foreach(input IN LISTS INPUTS)
  file(READ ${input} contents HEX)
  string(APPEND digits "${contents}${SEPARATOR}")
endforeach()
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "#include <stddef.h>\nconst unsigned char ${NAME}[] = {${bytes}0};\n"
                     "const size_t ${NAME}_size = sizeof ${NAME} - 1;\n")
