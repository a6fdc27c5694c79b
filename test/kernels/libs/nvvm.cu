// flags: -lnvvm -lnvJitLink -lnvrtc -lcuda
// NVVM IR, in the dialect that Numba writes, is compiled by libnvvm, linked with NVRTC's LTO IR by
// nvJitLink, and run. Bad IR, options and links are refused with the cause.
#include "check.h"
#include <cuda.h>
#include <nvJitLink.h>
#include <nvrtc.h>
#include <nvvm.h>
#include <string>
#include <vector>
using std::string;

const char *KERNEL = R"(
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare {i32, i1} @llvm.nvvm.shfl.sync.i32(i32, i32, i32, i32, i32)
declare {i32, i1} @llvm.nvvm.vote.sync(i32, i32, i1)
declare {i32, i1} @llvm.nvvm.match.all.sync.i64(i32, i64)
declare i32 @llvm.nvvm.match.any.sync.i64(i32, i64)
declare float @__nv_nanf(i8*)
declare i32 @__nv_isnanf(float)
declare i32 @from_cuda(i32)
declare i32 @from_library(i32)

define internal void @put(i32* %out, i32 %row, i32 %word, i1 %flag) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %cell = getelementptr i32, i32* %out, i32 %lane
  %rows = bitcast i32* %cell to [2 x [32 x i32]]*
  %first = getelementptr [2 x [32 x i32]], [2 x [32 x i32]]* %rows, i32 %row, i32 0, i32 0
  %second = getelementptr i32, i32* %first, i32 32
  %wide = zext i1 %flag to i32
  store i32 %word, i32* %first
  store i32 %wide, i32* %second
  ret void
}
define internal void @put_pair(i32* %out, i32 %row, {i32, i1} %pair) {
  %word = extractvalue {i32, i1} %pair, 0
  %flag = extractvalue {i32, i1} %pair, 1
  call void @put(i32* %out, i32 %row, i32 %word, i1 %flag)
  ret void
}
define void @warps(i32* %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %low = icmp ult i32 %lane, 5
  %group = udiv i32 %lane, 8
  %long = zext i32 %group to i64
  %high = shl i64 %long, 40
  %r0 = call {i32, i1} @llvm.nvvm.shfl.sync.i32(i32 -1, i32 0, i32 %lane, i32 3, i32 31)
  %r1 = call {i32, i1} @llvm.nvvm.shfl.sync.i32(i32 -1, i32 1, i32 %lane, i32 3, i32 0)
  %r2 = call {i32, i1} @llvm.nvvm.shfl.sync.i32(i32 -1, i32 2, i32 %lane, i32 3, i32 31)
  %r3 = call {i32, i1} @llvm.nvvm.shfl.sync.i32(i32 -1, i32 3, i32 %lane, i32 3, i32 31)
  %r4 = call {i32, i1} @llvm.nvvm.vote.sync(i32 -1, i32 0, i1 %low)
  %r5 = call {i32, i1} @llvm.nvvm.vote.sync(i32 -1, i32 1, i1 %low)
  %r6 = call {i32, i1} @llvm.nvvm.vote.sync(i32 -1, i32 2, i1 false)
  %r7 = call {i32, i1} @llvm.nvvm.match.all.sync.i64(i32 -1, i64 %high)
  %peers = call i32 @llvm.nvvm.match.any.sync.i64(i32 -1, i64 %high)
  call void @put_pair(i32* %out, i32 0, {i32, i1} %r0)
  call void @put_pair(i32* %out, i32 1, {i32, i1} %r1)
  call void @put_pair(i32* %out, i32 2, {i32, i1} %r2)
  call void @put_pair(i32* %out, i32 3, {i32, i1} %r3)
  call void @put_pair(i32* %out, i32 4, {i32, i1} %r4)
  call void @put_pair(i32* %out, i32 5, {i32, i1} %r5)
  call void @put_pair(i32* %out, i32 6, {i32, i1} %r6)
  call void @put_pair(i32* %out, i32 7, {i32, i1} %r7)
  %nan = call float @__nv_nanf(i8* null)
  %answer = call i32 @__nv_isnanf(float %nan)
  %is_nan = icmp ne i32 %answer, 0
  call void @put(i32* %out, i32 8, i32 %peers, i1 %is_nan)
  %bytes = call i32 asm sideeffect "mov.u32 $0, %dynamic_smem_size;", "=r"()
  %more = call i32 @from_cuda(i32 %bytes)
  %most = call i32 @from_library(i32 %more)
  call void @put(i32* %out, i32 9, i32 %most, i1 false)
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{void (i32*)* @warps, !"kernel", i32 1}
)";
// Our own __nv_ functions take the place of a library's.
const char *LIBRARY = R"(
declare void @never_defined()
define i32 @from_library(i32 %x) { %y = add i32 %x, 1  ret i32 %y }
define i32 @__nv_isnanf(float %x) { ret i32 0 }
define void @never_used() { call void @never_defined()  ret void }
)";
const char *UNTRANSLATABLE = R"(
define void @broken() !dbg !4 {
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""(), !dbg !5
  ret void
}
!nvvm.annotations = !{!0}
!llvm.module.flags = !{!1}
!llvm.dbg.cu = !{!3}
!0 = !{void ()* @broken, !"kernel", i32 1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "model.py", directory: "")
!3 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: DebugDirectivesOnly)
!4 = distinct !DISubprogram(name: "broken", file: !2, line: 40, unit: !3, type: !DISubroutineType(types: !{}))
!5 = !DILocation(line: 42, column: 1, scope: !4)
)";

static bool has(const string &text, const char *part) { return text.find(part) != string::npos; }

template <class Handle, class GetSize, class Get>
static string text_of(Handle handle, GetSize get_size, Get get) {
    size_t size = 0;
    OK(get_size(handle, &size));
    string text(size, '\0');
    OK(get(handle, &text[0]));
    return text;
}

// Gives the image, or the log if it is meant to fail.
static string compile(const string &ir, const char *option, nvvmResult want = NVVM_SUCCESS) {
    nvvmProgram program;
    OK(nvvmCreateProgram(&program));
    CHECK_EQ(nvvmCompileProgram(program, 0, nullptr), NVVM_ERROR_NO_MODULE_IN_PROGRAM);
    OK(nvvmLazyAddModuleToProgram(program, LIBRARY, string(LIBRARY).size(), nullptr));
    OK(nvvmAddModuleToProgram(program, ir.data(), ir.size(), "../mine"));
    nvvmResult status = nvvmCompileProgram(program, 1, &option);
    string log = text_of(program, nvvmGetProgramLogSize, nvvmGetProgramLog);
    if (status != want) FAIL("%s: %s", nvvmGetErrorString(status), log.c_str());
    string image = text_of(program, nvvmGetCompiledResultSize, nvvmGetCompiledResult);
    OK(nvvmDestroyProgram(&program));
    return want ? log : image;
}

static string compile_cuda(const char *source) {
    nvrtcProgram program;
    const char *option = "-dlto";
    OK(nvrtcCreateProgram(&program, source, nullptr, 0, nullptr, nullptr));
    OK(nvrtcCompileProgram(program, 1, &option));
    string ir = text_of(program, nvrtcGetLTOIRSize, nvrtcGetLTOIR);
    OK(nvrtcDestroyProgram(&program));
    return ir;
}

// Gives the image, or the log if it is meant to fail.
static string link(std::vector<string> inputs, bool works) {
    nvJitLinkHandle link;
    const char *options[] = {"-lto", "-arch=sm_70", "-no-such-option"};
    CHECK_EQ(nvJitLinkCreate(&link, 1, options), NVJITLINK_ERROR_MISSING_ARCH);
    CHECK_EQ(nvJitLinkCreate(&link, 3, options), NVJITLINK_ERROR_UNRECOGNIZED_OPTION);
    OK(nvJitLinkCreate(&link, 2, options));
    bool added = true;
    for (string &input : inputs)
        added &= !nvJitLinkAddData(link, NVJITLINK_INPUT_LTOIR, input.data(), input.size(), "part");
    bool linked = added && !nvJitLinkComplete(link);
    string text = text_of(link, nvJitLinkGetErrorLogSize, nvJitLinkGetErrorLog);
    if (linked != works) FAIL("%s", text.c_str());
    if (linked) text = text_of(link, nvJitLinkGetLinkedCubinSize, nvJitLinkGetLinkedCubin);
    OK(nvJitLinkDestroy(&link));
    return text;
}

static void run(CUfunction kernel, unsigned shared_bytes) {
    CUdeviceptr out;
    unsigned got[10][2][32];
    OK(cuMemAlloc(&out, sizeof got));
    void *arguments[] = {&out};
    OK(cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, shared_bytes, nullptr, arguments, nullptr));
    OK(cuMemcpyDtoH(got, out, sizeof got));
    OK(cuMemFree(out));
    for (unsigned lane = 0; lane < 32; lane++) {
        const unsigned want[10][2] = {{3, 1},
                                      {lane < 3 ? lane : lane - 3, lane >= 3},
                                      {lane < 29 ? lane + 3 : lane, lane < 29},
                                      {lane ^ 3, 1},
                                      {31, 0},
                                      {31, 1},
                                      {0, 1},
                                      {0, 0},
                                      {0xffu << lane / 8 * 8, 1},
                                      {shared_bytes * 10 + 1, 0}};
        for (int row = 0; row < 10; row++)
            for (int part = 0; part < 2; part++) CHECK_EQ(got[row][part][lane], want[row][part]);
    }
}

int main() {
    string kernel = compile(KERNEL, "-fma=0");
    CHECK(has(kernel, ".extern .func from_cuda(") && !has(kernel, "never_"));
    string image = link(
        {kernel, compile_cuda("extern \"C\" __device__ int from_cuda(int x) { return x * 10; }")},
        true);
    CHECK(link({image}, true) == image);
    // Clients trim PTX.
    image.erase(image.find_last_not_of(string("\n \0", 3)) + 1);
    CUmodule module;
    CUfunction warps;
    OK(cudaFree(nullptr));
    OK(cuModuleLoadData(&module, image.c_str()));
    OK(cuModuleGetFunction(&warps, module, "warps"));
    run(warps, 100);
    run(warps, 36);

    CHECK(has(compile("\ndefine i32 @f() { ret i32 %lost }", "-g", NVVM_ERROR_COMPILATION),
              "mine.ir:2:27: error: use of undefined value '%lost'"));
    CHECK(has(compile("", "-ftz=2", NVVM_ERROR_INVALID_OPTION), "-ftz=2"));
    CHECK(has(compile("", "-arch=apple", NVVM_ERROR_INVALID_OPTION), "apple"));
    CHECK(has(link({kernel}, false), "from_cuda"));
    CHECK(has(link({".version 8.0\n"}, false), "not a cocl module"));
    CHECK(has(link({compile(UNTRANSLATABLE, "-arch=compute_80")}, false), "model.py:42:1: error"));
    return pass();
}
