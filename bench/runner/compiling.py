"""The sections that time compilers: against nvcc, and as the input grows tenfold."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .build import Compiler
from .programs import KERNEL_GROUPS, sources
from .tables import milliseconds, print_table, ratio

# The parts of generated input. Each has memory accesses, a divergent branch and a loop; some also
# have a warp operation and a barrier, for which a kernel is translated into several forms.
PLAIN_PART = """
    if (data[t + {0}] > x) for (int i = 0; i < data[{0}]; i++) x = x * 3 + data[t * {0} + i];
    data[t + {0}] = x;"""
WARP_PART = """
    if (data[t + {0}] > x) x += __shfl_xor_sync(data[{0}], x, 1);
    __syncthreads();"""
PARTS = 30
REPEATS = 9


def cost(command: list[str]) -> tuple[float, float]:
    """Seconds by the clock, and the peak memory in megabytes."""
    started = time.monotonic()
    process = subprocess.Popen(command)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.monotonic() - started, usage.ru_maxrss / 1024


def compile_time(compilers: list[Compiler], only: str) -> None:
    programs = sources(KERNEL_GROUPS, only)
    seconds: dict[str, dict[str, float]] = {"cocl": {}, "nvcc": {}}
    with tempfile.TemporaryDirectory() as folder:
        for source in programs:
            for compiler in compilers:
                command = [*compiler.command(source), "-w", "-c", "-o", f"{folder}/out.o"]
                seconds[compiler.name][source.stem] = cost(command)[0]
    columns = [milliseconds(name, figures) for name, figures in seconds.items()]
    columns.append(ratio("cocl ÷ nvcc", seconds["cocl"], seconds["nvcc"]))
    print_table("Compile time", (source.stem for source in programs), columns)


def kernel(name: str, part: str, parts: int) -> str:
    body = "".join(part.format(number + 1) for number in range(parts))
    opening = f"__global__ void {name}(int *data) {{ int t = threadIdx.x, x = data[t];"
    return f"{opening}{body}\n    data[t] = x;\n}}\n"


GROWING: dict[str, Callable[[int], str]] = {
    "larger kernel": lambda parts: kernel("grown", PLAIN_PART, parts),
    "larger warp kernel": lambda parts: kernel("grown", WARP_PART, parts),
    "more kernels": lambda parts: "".join(
        kernel(f"one_of_many_{number}", PLAIN_PART + WARP_PART, 2) for number in range(parts)
    ),
}


def translation_cost(cocl: Compiler, text: str) -> tuple[float, float]:
    """What ir-to-opencl needs for the IR of this source, without Clang's share."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "grown.cu")
        source.write_text(text)
        subprocess.run([cocl.path, "--keep", "-c", source], cwd=folder, check=True)
        ir = next(path for path in Path(folder).iterdir() if path.suffix in (".ll", ".bc"))
        translator = str(cocl.path.with_name("ir-to-opencl"))
        command = [translator, "--inputfile", str(ir), "--outputfile", f"{folder}/out.cl"]
        seconds, memory = zip(*(cost(command) for _ in range(REPEATS)), strict=True)
        return statistics.median(seconds), statistics.median(memory)


def scaling(compilers: list[Compiler], _only: str) -> None:
    cocl = next(compiler for compiler in compilers if compiler.name == "cocl")
    seconds: list[dict[str, float]] = [{}, {}]
    memory: list[dict[str, float]] = [{}, {}]
    for name, generate in GROWING.items():
        for size, parts in enumerate((PARTS, 10 * PARTS)):
            seconds[size][name], memory[size][name] = translation_cost(cocl, generate(parts))
    columns = [
        milliseconds("small", seconds[0]),
        milliseconds("large", seconds[1]),
        ratio("growth in time", seconds[1], seconds[0]),
        ratio("growth in memory", memory[1], memory[0]),
    ]
    print_table("Translating ten times the input", GROWING, columns, summarise=False)
