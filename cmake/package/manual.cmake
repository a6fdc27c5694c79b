# Writes the manual page to OUTPUT, with the options as COCL --help lists them.
execute_process(COMMAND ${COCL} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^.*\n\n" "\n" OPTIONS "${help}")
string(REGEX REPLACE "\n  (-[^\n ]*( [^\n ]+)*)[\n ]+([^\n]*)" "\n.TP\n.B \"\\1\"\n\\3" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/cocl.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
