"""The section that times NVRTC: ours, NVIDIA's, and Clang on a file with no headers."""

import ctypes
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .build import Compiler
from .tables import milliseconds, print_table, ratio

# A number that no earlier run used keeps each kernel out of both libraries' caches.
KERNEL = """extern "C" __global__ void scale(float *x, const float *y, long count) {{
    for (long i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        x[i] = x[i] * {0}.0f + sqrtf(y[i]);
}}"""
RUNS = 11


def compile_source(library: ctypes.CDLL, source: str) -> None:
    program = ctypes.c_void_p()
    library.nvrtcCreateProgram(ctypes.byref(program), source.encode(), None, 0, None, None)
    status = library.nvrtcCompileProgram(program, 0, None)
    library.nvrtcDestroyProgram(ctypes.byref(program))
    if status != 0:
        raise RuntimeError(f"nvrtcCompileProgram gave {status}")


def compile_new(library: ctypes.CDLL) -> None:
    compile_source(library, KERNEL.format(time.time_ns()))


def median_seconds(action: Callable[[], object]) -> float:
    action()
    seconds = []
    for _ in range(RUNS):
        started = time.monotonic()
        action()
        seconds.append(time.monotonic() - started)
    return statistics.median(seconds)


def output_of(command: list[str], given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def bare_clang(cocl: Compiler) -> float:
    steps = output_of([str(cocl.path), "-dryrun", "-ptx", "bare.cu"]).splitlines()
    clang = next(step for step in steps if "--cuda-device-only" in step).split()[1]
    flags = (
        "-x cuda --cuda-device-only -nocudainc -nocudalib --cuda-path=/nonexistent -O2 -S -o - -"
    )
    source = "__attribute__((global)) void twice(float *x) { *x *= 2; }"
    return median_seconds(lambda: output_of([clang, *flags.split()], source))


def nvrtc(compilers: list[Compiler], _only: str) -> None:
    seconds: dict[str, dict[str, float]] = {"cocl": {}, "nvcc": {}}
    for compiler in compilers:
        toolkit = compiler.path.resolve().parent.parent
        if compiler.name == "cocl":
            toolkit = Path(output_of([str(compiler.path), "--print-toolkit"]).strip())
        library = ctypes.CDLL(str(toolkit / "lib64/libnvrtc.so"))
        seconds[compiler.name] = {
            "new kernel": median_seconds(partial(compile_new, library)),
            "repeat": median_seconds(partial(compile_source, library, KERNEL.format(2))),
        }
    ours = seconds["cocl"]
    clang = bare_clang(next(compiler for compiler in compilers if compiler.name == "cocl"))
    columns = [
        milliseconds("cocl", ours),
        milliseconds("NVRTC", seconds["nvcc"]),
        ratio("cocl ÷ NVRTC", ours, seconds["nvcc"]),
        ratio("cocl ÷ bare Clang", ours, dict.fromkeys(ours, clang)),
    ]
    print_table("Compiling a small kernel at run time", ours, columns, summarise=False)
