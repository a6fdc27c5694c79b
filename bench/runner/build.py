"""Builds the programs with one compiler, into a folder named for it.

An object is rebuilt only when its source, a benchmark header, its command or the compiler has
changed. A program that fails to compile is reported and left out, so that the rest still run.
"""

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .programs import BENCH, OPENCL_GROUPS

HARNESS = f"-I{BENCH / 'harness'}"
CCCL = ("cub", "cuda", "nv", "thrust")
EIGEN = ("Eigen", "unsupported")


def own_flags(source: Path) -> list[str]:
    line = re.match("// flags: (.*)", source.read_text())
    return line[1].split() if line else []


@dataclass(frozen=True)
class Compiler:
    name: str
    path: Path
    flags: tuple[str, ...]
    libraries: Path  # made by `link_libraries`

    def command(self, source: Path) -> list[str]:
        flags = ["-O3", "-std=c++17", *self.flags, HARNESS, f"-I{self.libraries}"]
        return [str(self.path), *flags, *own_flags(source), str(source)]


def link_libraries(folder: Path, cocl: Path) -> Path:
    """Gathers cocl's CCCL and the system's Eigen, so that nvcc takes the same and not its own."""
    folder.mkdir(parents=True, exist_ok=True)
    libraries = [cocl.resolve().parent.parent / "include/cocl" / name for name in CCCL]
    for library in libraries + [Path("/usr/include/eigen3", name) for name in EIGEN]:
        (folder / library.name).unlink(missing_ok=True)
        (folder / library.name).symlink_to(library)
    return folder


@cache
def fingerprint(compiler: Compiler) -> bytes:
    headers = [path.read_bytes() for path in sorted(BENCH.rglob("*.h"))]
    installed = [compiler.path]
    for folder, _, files in os.walk(compiler.path.parent.parent / "include", followlinks=True):
        installed += [Path(folder, name) for name in files]
    newest = max(path.stat().st_mtime for path in installed if path.exists())
    return b"".join(headers) + str(newest).encode()


def make(command: list[str], output: Path) -> bool:
    output.unlink(missing_ok=True)
    environment = os.environ | {"COCL_PREBUILD_SECONDS": "0"}  # each run has a cache of its own
    done = subprocess.run(
        [*command, "-o", str(output)], env=environment, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        print(f"failed: {' '.join(command)}\n{done.stderr[-2000:]}", file=sys.stderr)
    return done.returncode == 0


def compile_object(compiler: Compiler, source: Path, folder: Path) -> Path:
    output, stamp = folder / f"{source.stem}.o", folder / f"{source.stem}.hash"
    command = [*compiler.command(source), "-c"]
    inputs = fingerprint(compiler) + source.read_bytes() + " ".join(command).encode()
    digest = hashlib.sha256(inputs).hexdigest()
    fresh = output.exists() and stamp.exists() and stamp.read_text() == digest
    if not fresh and make(command, output):
        stamp.write_text(digest)
    return output


def build_baselines(folder: Path) -> list[str]:
    """Builds what is not CUDA, and returns what the twins link with."""
    openmp = folder / "twins_openmp.o"
    source = BENCH / "programs/cpu/twins_openmp.c"
    make(["cc", "-O3", "-march=native", "-fopenmp", "-c", str(source)], openmp)
    source = BENCH / "startup/bare_opencl.c"
    make(["cc", "-O2", str(source), "-lOpenCL"], folder / "bare_opencl")
    return [str(openmp), "-lgomp", "-lOpenCL"]


def build(compiler: Compiler, programs: list[Path], out: Path) -> bool:
    """Returns whether everything was built."""
    folder = out / compiler.name
    folder.mkdir(parents=True, exist_ok=True)
    # The largest compile for longest, so they start first.
    programs = sorted(programs, key=lambda path: path.parent.name != "library")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        wanted = [*programs, BENCH / "harness/main.cpp"]
        objects = list(pool.map(lambda path: compile_object(compiler, path, folder), wanted))
    inputs = [str(path) for path in objects if path.exists()]
    complete = len(inputs) == len(objects)
    inputs += sorted({flag for path in programs for flag in own_flags(path) if flag[:2] == "-l"})
    if compiler.name == "cocl":
        baselines = build_baselines(folder)
        inputs += baselines if any(path.parent.name in OPENCL_GROUPS for path in programs) else []
        start_up = compiler.command(BENCH / "startup/first_kernel.cu")
        complete &= make(start_up, folder / "first_kernel")
    link = [str(compiler.path), *compiler.flags, *inputs]
    return make(link, folder / "suite") and complete
