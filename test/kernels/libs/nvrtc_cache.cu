// flags: -lnvrtc
// NVRTC's name expressions, headers and options, and a cache that follows their contents.
#include "check.h"
#include <limits.h>
#include <nvrtc.h>
#include <string>
#include <sys/resource.h>

const char *SOURCE = R"(
#include "near/../in_memory.h"
#include <on_disk.h>
int sum(int a, int b) { return SUM(a, b); }
namespace space { __device__ int counter; }
template <typename T> __constant__ T table[2];
template <int N> static __global__ void store(int *out) { *out = N * sum(IN_MEMORY, ON_DISK); }
)";

static void write_header(const char *text) {
    FILE *file = fopen("on_disk.h", "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

// Any child that has ended adds to this.
static long cost_of_children() {
    rusage usage;
    CHECK_EQ(getrusage(RUSAGE_CHILDREN, &usage), 0);
    return usage.ru_minflt + usage.ru_nvcsw + usage.ru_nivcsw;
}

// Whether the image holds the number, and whether a compiler had to run.
static void check_compile(const char *in_memory, const char *number, bool runs_compiler) {
    const char *names[] = {"in_memory.h", "near/empty.h"}, *headers[] = {in_memory, ""};
    const char *options[] = {"-arch", "compute_52", "-I.", "-DSUM(a,b)=a+b", "-default-device"};
    const char *expressions[][2] = {{"store<1000>", "_Z5storeILi1000EEvPi"},
                                    {"&space::counter", "_ZN5space7counterE"},
                                    {"&table<char>", "_Z5tableIcE"}};
    nvrtcProgram program;
    const char *lowered;
    OK(nvrtcCreateProgram(&program, SOURCE, nullptr, 2, headers, names));
    for (auto &expression : expressions) OK(nvrtcAddNameExpression(program, expression[0]));
    CHECK_EQ(nvrtcGetLoweredName(program, "store<1000>", &lowered),
             NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    long before = cost_of_children();
    OK(nvrtcCompileProgram(program, 5, options));
    CHECK_EQ(cost_of_children() != before, runs_compiler);

    size_t bytes;
    OK(nvrtcGetPTXSize(program, &bytes));
    std::string image(bytes, '\0');
    OK(nvrtcGetPTX(program, &image[0]));
    CHECK(image.find(number) != std::string::npos);
    for (auto &expression : expressions) {
        OK(nvrtcGetLoweredName(program, expression[0], &lowered));
        CHECK(strstr(lowered, expression[1] + 3) && image.find(lowered) != std::string::npos);
    }
    CHECK_EQ(nvrtcGetLoweredName(program, "store<2>", &lowered),
             NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
    CHECK_EQ(nvrtcAddNameExpression(program, "store<2>"),
             NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    OK(nvrtcDestroyProgram(&program));
}

// A header in memory may have an absolute name, whether or not the disk has a file there.
static void check_absolute_header(const std::string &path) {
    std::string source = "#include \"" + path + "\"\nstatic_assert(IN_MEMORY == 7);";
    const char *name = path.c_str(), *header = "#define IN_MEMORY 7";
    nvrtcProgram program;
    OK(nvrtcCreateProgram(&program, source.c_str(), nullptr, 1, &header, &name));
    OK(nvrtcCompileProgram(program, 0, nullptr));
    OK(nvrtcDestroyProgram(&program));
}

static nvrtcResult status_with(const char *option, const char *expression,
                               const char *source = "__global__ void kernel() {}") {
    nvrtcProgram program;
    OK(nvrtcCreateProgram(&program, source, "-a name", 0, nullptr, nullptr));
    OK(nvrtcAddNameExpression(program, expression));
    nvrtcResult status = nvrtcCompileProgram(program, 1, &option);
    OK(nvrtcDestroyProgram(&program));
    return status;
}

int main() {
    char cache[] = "cache-XXXXXX";
    CHECK(mkdtemp(cache));
    setenv("COCL_CACHE_DIR", cache, 1);
    write_header("#define ON_DISK 30\n");
    check_compile("#define IN_MEMORY 4", "34000", true);
    check_compile("#define IN_MEMORY 4", "34000", false);
    check_compile("#define IN_MEMORY 5", "35000", true);
    write_header("#define ON_DISK 60\n");
    check_compile("#define IN_MEMORY 5", "65000", true);

    // A failure lasts no longer than its cause.
    const char *includer = "#include <on_disk.h>\n";
    CHECK_EQ(remove("on_disk.h"), 0);
    CHECK_EQ(status_with("-I.", "kernel", includer), NVRTC_ERROR_COMPILATION);
    write_header("__global__ void kernel() {}\n");
    OK(status_with("-I.", "kernel", includer));

    OK(status_with("--gpu-architecture=sm_90", "kernel"));
    CHECK_EQ(status_with("-arch=pentium", "kernel"), NVRTC_ERROR_INVALID_OPTION);
    CHECK_EQ(status_with("-arch", "kernel"), NVRTC_ERROR_INVALID_OPTION);
    CHECK_EQ(status_with("-run", "kernel"), NVRTC_ERROR_INVALID_OPTION);
    CHECK_EQ(status_with("-w", "absent"), NVRTC_ERROR_COMPILATION);
    CHECK_EQ(nvrtcCompileProgram(nullptr, 0, nullptr), NVRTC_ERROR_INVALID_PROGRAM);
    check_absolute_header("/no/such/folder/header.h");
    char on_disk[PATH_MAX];
    CHECK(realpath("on_disk.h", on_disk));
    check_absolute_header(on_disk);
    return pass();
}
