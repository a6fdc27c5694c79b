"""The command line: builds with each compiler that is installed, then runs the sections."""

import argparse
import shutil
import sys
import tempfile
import time
from pathlib import Path

from . import compiling, nvrtc, sections
from .build import Compiler, build, link_libraries
from .programs import (
    BENCH,
    INTERFACE_GROUPS,
    KERNEL_GROUPS,
    OPENCL_GROUPS,
    PORTABLE_GROUPS,
    sources,
)
from .suite import Suite

# Each section that runs programs, and the groups that it needs built.
RUNNING = {
    "kernels": (sections.kernels, KERNEL_GROUPS),
    "portable": (sections.portable, PORTABLE_GROUPS),
    "interfaces": (sections.interfaces, (*INTERFACE_GROUPS, "bare")),
    "start-up": (sections.start_up, ()),
    "endurance": (sections.endurance, ("runtime",)),
    "cpu": (sections.cpu, ("cpu",)),
}
COMPILING = {
    "compile-time": compiling.compile_time,
    "nvrtc": nvrtc.nvrtc,
    "scaling": compiling.scaling,
}
SCALE_WITHOUT_NVIDIA = 1 / 64


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Builds and runs cocl's benchmarks.")
    add = parser.add_argument
    add("sections", nargs="*", help=f"{', '.join(RUNNING)} (the default), {', '.join(COMPILING)}")
    add("--only", default="", metavar="REGEX", help="the programs whose GROUP/NAME matches")
    add("--scale", type=float, help="problem size; 1 on an NVIDIA GPU, else 1/64")
    add("--rounds", type=int, default=5, help="how many times the interfaces are run")
    add("--cocl", default=str(BENCH.parent / "build/bin/cocl"), metavar="PATH")
    add("--nvcc", default="nvcc", metavar="PATH", help="left out if it isn't found")
    add("--arch", default="native", help="the GPU that both compilers build for, such as sm_90")
    add("--ftz", action="store_true", help="both compilers get -ftz=true")
    add("--out", type=Path, default=BENCH.parent / "build/bench", help="where builds are kept")
    add(
        "--chart", type=Path, metavar="FILE", help="the SVG chart; by default in the builds' folder"
    )
    add("--cache", type=Path, help="keep built kernels in this new folder, to read them")
    add("--no-build", action="store_true", help="run what was built before, perhaps elsewhere")
    add("--no-run", action="store_true", help="only build")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in RUNNING and name not in COMPILING:
            parser.error(f"no section is named {name}")
    arguments.out = arguments.out.resolve()
    return arguments


def find_compilers(arguments: argparse.Namespace) -> list[Compiler]:
    paths = {name: shutil.which(getattr(arguments, name)) for name in ("cocl", "nvcc")}
    if not paths["cocl"]:
        sys.exit(f"{arguments.cocl} is missing: build it, or name it with --cocl")
    libraries = link_libraries(arguments.out / "include", Path(paths["cocl"]))
    flags = (f"-arch={arguments.arch}", f"-ftz={str(arguments.ftz).lower()}")
    return [
        Compiler(name, Path(path).absolute(), flags, libraries)
        for name, path in paths.items()
        if path
    ]


def build_all(arguments: argparse.Namespace, chosen: list[str]) -> bool:
    groups = {group for name in chosen for group in RUNNING[name][1]}
    built = []
    for compiler in find_compilers(arguments):
        wanted = groups if compiler.name == "cocl" else groups - set(OPENCL_GROUPS)
        built.append(build(compiler, sources(tuple(sorted(wanted)), arguments.only), arguments.out))
    return all(built)


def run_all(arguments: argparse.Namespace, chosen: list[str], cache: Path) -> bool:
    cocl, nvcc = (Suite(arguments.out / name, cache) for name in ("cocl", "nvcc"))
    device = cocl.device()
    if not device:
        sys.exit(f"{cocl.folder / 'suite'} is missing or finds no device")
    gpu = nvcc.device()
    on_nvidia = bool(gpu) and gpu in device  # Mesa adds to the name
    cocl.scale = nvcc.scale = arguments.scale or (1 if on_nvidia else SCALE_WITHOUT_NVIDIA)
    chart = arguments.chart or arguments.out / "chart.svg"
    session = sections.Session(
        cocl, nvcc if on_nvidia else None, device, arguments.only, chart, arguments.rounds
    )

    print(f"# {device}, at scale {cocl.scale:g}", flush=True)
    for name in chosen:
        if name == ("cpu" if on_nvidia else "portable") and not arguments.sections:
            continue
        started = time.monotonic()
        RUNNING[name][0](session)
        print(f"({name} took {time.monotonic() - started:.0f} s)", file=sys.stderr)
    return not cocl.failures and not nvcc.failures


def main() -> int:
    arguments = parse_arguments()
    chosen = [name for name in arguments.sections or RUNNING if name in RUNNING]
    passed = True
    if chosen and not arguments.no_build:
        passed &= build_all(arguments, chosen)
    if chosen and not arguments.no_run:
        with tempfile.TemporaryDirectory() as temporary:
            cache = (arguments.cache or Path(temporary)).resolve()
            cache.mkdir(parents=True, exist_ok=True)
            passed &= run_all(arguments, chosen, cache)
    for name in arguments.sections:
        if name in COMPILING:
            COMPILING[name](find_compilers(arguments), arguments.only)
    return 0 if passed else 1
