// Asks the host compiler, such as g++, where its headers are, which also reveals what a wrapper
// such as mpicxx adds. Also sorts the flags of -Xcompiler by which of Clang's passes, for the host
// and for the device, must see them.
#include "host.h"

#include "files.h"
#include "installation.h"
#include "process.h"

#include <string.h>

static const char *const warning_flags[] = {"-W", "-w", "-pedantic"};
static const char *const preprocessor_flags[] = {"-D",       "-U",       "-I",         "-isystem",
                                                 "-include", "-imacros", "-idirafter", "-iquote"};

// These prefixes mark flags that change what the source means.
static const char *const language_flags[] = {
    "-std=",
    "-stdlib=",
    "-nostdinc",
    "--sysroot",
    "-pthread",
    "-m",
    "-fexceptions",
    "-fno-exceptions",
    "-frtti",
    "-fno-rtti",
    "-fsigned-char",
    "-funsigned-char",
    "-fshort-",
    "-fpack-struct",
    "-fms-extensions",
    "-fwrapv",
    "-fchar8_t",
    "-fno-char8_t",
    "-fno-operator-names",
    "-fno-access-control",
    "-ftemplate-",
    "-fconstexpr-",
    "-fdiagnostics-color",
    "-ffile-prefix-map",
    "-fmacro-prefix-map",
    "-fdebug-prefix-map",
};

// Flags that mean nothing when compiling, or whose objects only Clang's own libraries could link.
static const char *const dropped_flags[] = {
    "-Wl,",         "-Wa,",    "-l",    "-L",       "-static",   "-shared",    "-rdynamic",
    "-pie",         "-no-pie", "-flto", "-fuse-ld", "-fprofile", "--coverage", "-ftest-coverage",
    "-fpermissive",
};

// Clang is known to take these, so it need not be asked.
static const char *const familiar_flags[] = {"-W", "-O", "-fPIC", "-fopenmp", "-pthread", "-std="};

static const char *find_prefix(const char *flag, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (starts_with(flag, prefixes[i])) return prefixes[i];
    return NULL;
}
#define PREFIX_IN(flag, table) find_prefix(flag, table, COUNT_OF(table))

const char *host_compiler(const Options *options) {
    static const char *const usual[] = {"g++", "c++", "clang++"};
    const char *given = options->host_compiler;
    if (given && !is_folder(given)) {
        const char *path = find_program(given);
        if (!path) die("can't find the host compiler '%s' that -ccbin names", given);
        return path;
    }
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        const char *path = find_program(given ? format("%s/%s", given, usual[i]) : usual[i]);
        if (path) return path;
    }
    if (given) die("the folder %s that -ccbin names has no g++ or clang++", given);
    return clang_path();
}

bool uses_openmp(const Options *options) {
    EACH(flag, options->host_flags)
        if (equal(flag, "-fopenmp") || starts_with(flag, "-fopenmp=")) return true;
    return false;
}

bool is_system_header(const char *path) {
    static const char *const parts[] = {"/include/c++/", "/c++/1", "/lib/clang/", "/lib/gcc/",
                                        "/include/cocl/"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(path, parts[i])) return true;
    return starts_with(path, "/usr/include/") || starts_with(path, "/usr/local/include/");
}

// Clang finds these by itself. It does not look in the likes of /usr/include/mpich.
static bool is_standard_folder(const char *path) {
    if (!starts_with(path, "/usr/include/") && !starts_with(path, "/usr/local/include/"))
        return is_system_header(format("%s/", path));
    return strstr(path, "/c++/") || strstr(file_name(path), "-linux-");
}

// Some compilers, such as conda's, bring a C library of their own, in ROOT/usr/include.
static const char *system_root(const char *folder) {
    static const char tail[] = "/usr/include";
    if (equal(folder, tail) || !ends_with(folder, tail) || !exists(format("%s/stdlib.h", folder)))
        return NULL;
    return copy_text(folder, strlen(folder) - strlen(tail));
}

static void borrow_headers(const Options *options, Words flags, HostFlags *result) {
    Words command = {0};
    ADD(&command, host_compiler(options), "-x", "c++", "-E", "-v", "/dev/null");
    add_all(&command, flags);
    const char *answer = NULL;
    bool accepted = ask_process(command, &answer), listing = false;
    Words lines = split_lines(answer);
    EACH(line, lines) {
        if (!accepted && strstr(line, "error: "))
            die("the host compiler refuses the command line: %s", line);
        if (starts_with(line, "#include <...>")) listing = true;
        if (starts_with(line, "End of search list")) listing = false;
        if (!listing || line[0] != ' ') continue;
        const char *folder = line + 1;
        if (ends_with(folder, "/include") && exists(format("%s/../crtbegin.o", folder)))
            ADD(&result->language, format("--gcc-install-dir=%s", folder_of(folder)));
        const char *root = system_root(folder);
        if (root)
            ADD(&result->language, format("--sysroot=%s", root));
        else if (!is_standard_folder(folder))
            ADD(&result->preprocessor, "-isystem", folder);
    }
}

// What Clang has to say against the flags. It names each one that it refuses in quotes.
static const char *clang_complaints(Words flags) {
    Words command = {0};
    EACH(flag, flags)
        if (!PREFIX_IN(flag, familiar_flags) && !equal(flag, "-g")) ADD(&command, flag);
    if (!command.count) return "";
    Words whole = {0};
    ADD(&whole, clang_path(), "-###", "-c", "-x", "c++", "/dev/null");
    add_all(&whole, command);
    const char *answer = NULL;
    ask_process(whole, &answer);
    Text complaints = {0};
    Words lines = split_lines(answer);
    EACH(line, lines)
        if (line[0] != ' ') append(&complaints, "%.*s\n", (int)strcspn(line, ";"), line);
    return text_of(&complaints);
}

static bool is_refused(const char *flag, const char *complaints) {
    const char *name = copy_text(flag, strcspn(flag, "="));
    return strstr(complaints, format("'%s'", flag)) || strstr(complaints, format("'%s='", name));
}

const HostFlags *host_flags_for_clang(const Options *options) {
    static HostFlags *result;
    if (result) return result;
    result = NEW(HostFlags, 1);
    if (options->run_time) return result;

    Words given = options->host_flags, others = {0};
    for (size_t i = 0; i < given.count; i++) {
        const char *flag = given.items[i], *name = PREFIX_IN(flag, preprocessor_flags);
        bool has_next = i + 1 < given.count;
        if (name && (has_next || !equal(flag, name))) {
            ADD(&result->preprocessor, name,
                equal(flag, name) ? given.items[++i] : flag + strlen(name));
        } else if (has_next && (equal(flag, "--param") || equal(flag, "--sysroot"))) {
            ADD(&others, format("%s=%s", flag, given.items[++i]));
        } else if (has_next && equal(flag, "-Xlinker")) {
            i++;
        } else if (!PREFIX_IN(flag, dropped_flags)) {
            ADD(&others, flag);
        }
    }
    borrow_headers(options, others, result);
    const char *complaints = clang_complaints(others);
    EACH(flag, others) {
        if (is_refused(flag, complaints)) continue;
        ADD(PREFIX_IN(flag, warning_flags)    ? &result->warnings
            : PREFIX_IN(flag, language_flags) ? &result->language
                                              : &result->code,
            flag);
    }
    return result;
}
