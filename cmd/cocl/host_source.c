// Writes the output of -cuda, a C++ file that a host compiler turns into the object of a CUDA file.
// Clang does not rewrite CUDA as C++, so the file is the host code's assembly in an asm statement.
#include "host_source.h"

#include "files.h"

void add_assembly_flags(Words *command) {
    // The host compiler numbers the files and labels of debugging information as its own.
    ADD(command, "-fno-integrated-as", "-fno-addrsig", "-fno-verbose-asm", "-g0");
}

void write_host_source(const char *assembly_path, const char *output) {
    Text assembly = read_whole(assembly_path), source = {0};
    append(&source, "__asm__(\".pushsection .text\\n\"\n\"");
    for (size_t i = 0; i < assembly.length; i++) {
        char c = assembly.chars[i];
        if (c == '\n')
            append(&source, "\\n\"\n\"");
        else
            append(&source, "%s%c", c == '"' || c == '\\' || c == '?' ? "\\" : "", c);
    }
    append(&source, ".popsection\");\n");
    write_text(output, text_of(&source));
}
