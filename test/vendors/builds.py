"""Builds cases for targets, and leaves each kernel's source and machine code in the output."""

import contextlib
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

from cases import Case, compile_case, compile_stand_in
from compiler import Compiler
from stand_in import Kernel, StandIn
from targets import EXPERIMENTS, TARGETS

# Only the builds that a first launch makes are wanted, and all in the program's own process.
SETTINGS = {"COCL_BUILD_IN_PROCESS": "1", "COCL_CACHE_LIMIT": "0"}


@dataclass(frozen=True)
class Setup:
    cocl: Path
    roots: Path
    cache: Path
    out: Path
    jobs: int

    def program(self, case: Case) -> Path:
        return self.out / "programs" / f"{case.name}{''.join(case.flags).replace('/', '')}"

    def folder(self, target: str, case: Case) -> Path:
        return self.out / target / case.name


@dataclass
class Result:
    target: str
    case: Case
    kernels: list[Kernel]
    unlaunched: set[str]
    printed: str  # by libcocl


def keep_files(folder: Path, compiler: Compiler, kernels: list[Kernel]) -> None:
    """A build is named for its kernel, with a number unless it is the first to be launched."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for index, kernel in sorted(enumerate(kernels), key=lambda pair: not pair[1].groups):
        stem = re.sub(r"\W+", "_", re.sub(r"^void |\(.*", "", kernel.name))[:100]
        if (folder / f"{stem}.cl").exists():
            stem += f"-{index}"
        for suffix in (".cl", ".s"):
            if (cached := compiler.file(kernel.build.key, suffix)).exists():
                (folder / (stem + suffix)).symlink_to(cached)
        kernel.source = folder / f"{stem}.cl"


def run_case(setup: Setup, target: str, compiler: Compiler, case: Case) -> Result:
    variables = {"COCL_SPECIALIZE": "0", **EXPERIMENTS, **TARGETS[target].experiments, **os.environ}
    variables |= SETTINGS | {"LD_PRELOAD": str(setup.out / "stand_in.so")}
    stand_in = StandIn(compiler, variables)
    stand_in.run(setup.program(case))
    keep_files(setup.folder(target, case), compiler, stand_in.kernels)
    return Result(target, case, stand_in.kernels, stand_in.missing(), stand_in.printed)


def work(setup: Setup, pending: SimpleQueue[tuple[str, Case]]) -> list[Result]:
    """The pairs come in order of target, so a worker starts each driver once."""
    results: list[Result] = []
    compiler = None
    try:
        while True:
            target, case = pending.get_nowait()
            if not compiler or results[-1].target != target:
                if compiler:
                    compiler.close()
                compiler = TARGETS[target].compiler.open(setup.roots, setup.cache)
            results.append(run_case(setup, target, compiler, case))
            if sys.stderr.isatty():
                print(f"{pending.qsize()} to go ", end="\r", file=sys.stderr)
    except Empty:
        return results
    finally:
        if compiler:
            compiler.close()


def build_all(setup: Setup, targets: list[str], cases: list[Case]) -> list[Result]:
    compile_stand_in(setup.out / "stand_in.so")
    pending: SimpleQueue[tuple[str, Case]] = SimpleQueue()
    for target in targets:
        for case in cases:
            pending.put((target, case))
    with ThreadPoolExecutor(setup.jobs) as pool:
        complaints = pool.map(lambda case: compile_case(case, setup.cocl, setup.program(case)), cases)
        if complaint := "".join(complaints):
            raise SystemExit(complaint)
        workers = [pool.submit(work, setup, pending) for _ in range(setup.jobs)]
        try:
            wait(workers)
        finally:
            with contextlib.suppress(Empty):  # after an interrupt, only the present cases finish
                while pending.get_nowait():
                    pass
    results = [result for worker in workers for result in worker.result()]
    return sorted(results, key=lambda result: (targets.index(result.target), result.case.name))
