#!/usr/bin/env python3
"""Generates random kernels, and compares what they give on a device with the host model's answer.

Kernels are compiled in batches. The host's compiler builds each batch as plain C++ over model.h, at
-O0 with the sanitizer for undefined behaviour or at -O3, by turns; cocl builds it at the same level
and runs it in each form. docs/fuzzing.md has examples.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from data_kernels import DataKernel
from float_kernels import FloatKernel
from generator import file_text
from warp_kernels import WarpKernel

HERE = Path(__file__).resolve().parent
GENERATORS = {"warp": WarpKernel, "data": DataKernel, "float": FloatKernel}
# A kernel that doesn't have the form runs in another, from the driver's cache.
FORMS = ("direct", "native", "resumable", "lanes")
HOST = ("c++", "-std=c++17", "-w", "-ffp-contract=off", "-fno-strict-aliasing", f"-I{HERE}")
SANITIZED = ("-fsanitize=undefined", "-fno-sanitize-recover=all")
SECONDS_FOR_A_KERNEL = 10


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("kind", choices=GENERATORS)
    add("--first", type=int, default=0, metavar="SEED", help="the first kernel's seed")
    add("--count", type=int, default=100, help="how many kernels")
    add("--batch", type=int, default=20, help="how many kernels in a file")
    add("--forms", default=",".join(FORMS), help="values of COCL_FORM; empty to only build")
    add("--compiler", default=str(HERE.parents[1] / "build/bin/cocl"), help="cocl or nvcc")
    add("--fmad", action="store_true", help="let it fuse, for a device that then won't")
    add("--jobs", type=int, default=1, help="how many batches at a time")
    add("--keep", type=Path, metavar="FOLDER", help="keep sources, programs and expected output")
    return parser.parse_args()


def must_run(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def build(arguments: argparse.Namespace, folder: Path, seeds: range) -> tuple[Path, list[str]]:
    """Returns the batch's program, and the line that it should print for each kernel."""
    program = folder / f"{arguments.kind}_{seeds.start}"
    source, model = program.with_suffix(".cu"), program.with_suffix(".model")
    source.write_text(file_text(GENERATORS[arguments.kind], seeds))
    level = "-O3" if seeds.start // arguments.batch % 2 else "-O0"
    checks = SANITIZED if level == "-O0" else ()
    as_host = ("-include", "model.h", "-x", "c++", source)
    must_run(*HOST, level, *checks, folder / "model.o", *as_host, "-o", model)
    expected = must_run(model)
    program.with_suffix(".expected").write_text(expected)
    flags = ("-arch=sm_80", "-std=c++17", f"-fmad={str(arguments.fmad).lower()}", "-w", f"-I{HERE}")
    if Path(arguments.compiler).name == "cocl":
        flags += ("--all-forms",)
    must_run(arguments.compiler, level, *flags, source, "-o", program)
    return program, expected.splitlines()


def run_from(program: Path, seeds: range, form: str) -> tuple[list[str], str]:
    """The whole lines that the program prints, and what to say if they are too few."""
    # To give cocl a binary, PoCL would compile each kernel twice.
    caches = {"COCL_CACHE_LIMIT": "0", "POCL_CACHE_DIR": str(program.with_suffix(".cache"))}
    environment = caches | dict(os.environ) | {"COCL_FORM": form}
    command = [
        "timeout",
        str(SECONDS_FOR_A_KERNEL * (2 + len(seeds))),
        str(program),
        str(seeds.start),
    ]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    return done.stdout.split("\n")[:-1], f"status {done.returncode}: {done.stderr.strip()[-400:]}"


def difference(got: str, want: str) -> str:
    pairs = list(zip(got.split()[1:], want.split()[1:]))
    wrong = [index for index, (ours, theirs) in enumerate(pairs) if ours != theirs]
    return f"{len(wrong)} of {len(pairs)} words differ, first {wrong[:8]}"


def check(program: Path, seeds: range, expected: list[str], form: str) -> dict[int, str]:
    """The faults, by seed. After a kernel that ends the program, it is run again from the next."""
    faults = {}
    left = seeds
    while left:
        lines, ending = run_from(program, left, form)
        for seed, line in zip(left, lines):
            if line != expected[seed - seeds.start]:
                faults[seed] = difference(line, expected[seed - seeds.start])
        if len(lines) < len(left):
            faults[left[len(lines)]] = ending
        left = left[len(lines) + 1 :]
    return faults


def test_batch(arguments: argparse.Namespace, folder: Path, seeds: range) -> set[int]:
    """Prints each fault, and returns the seeds that failed."""
    try:
        program, expected = build(arguments, folder, seeds)
    except subprocess.CalledProcessError as error:
        print(
            f"seeds {seeds[0]} to {seeds[-1]}: {error.cmd[0]} failed\n{error.stderr[:1500]}",
            flush=True,
        )
        return set(seeds)
    failed = set()
    for form in filter(None, arguments.forms.split(",")):
        for seed, fault in check(program, seeds, expected, form).items():
            print(f"seed {seed}, COCL_FORM={form}: {fault}", flush=True)
            failed.add(seed)
    return failed


def main() -> int:
    arguments = parse_arguments()
    seeds = range(arguments.first, arguments.first + arguments.count)
    batches = [seeds[i : i + arguments.batch] for i in range(0, len(seeds), arguments.batch)]
    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor(arguments.jobs) as pool:
        folder = (arguments.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        must_run(*HOST, "-O2", "-c", HERE / "model.cpp", "-o", folder / "model.o")
        failed = sum(
            map(len, pool.map(lambda batch: test_batch(arguments, folder, batch), batches))
        )
    verb = "agree with the host model" if arguments.forms else "were built"
    print(f"{len(seeds) - failed} of {len(seeds)} {arguments.kind} kernels {verb}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
