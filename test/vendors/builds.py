"""Builds cases for targets, and leaves each kernel's source and machine code in the output."""

import contextlib
import os
import re
import shutil
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from subprocess import CalledProcessError

from cases import Case, compile_case, compile_stand_in
from compiler import Compiler, interrupted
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
        stem = re.sub(r"\W+", "_", re.sub(r"^void |\(anonymous.*?::|\(.*", "", kernel.name))[:60]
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


class Work:
    """What is left to build. A worker keeps to one target, since drivers start slowly."""

    def __init__(self, setup: Setup, targets: list[str], cases: list[Case]) -> None:
        self.setup = setup
        # The largest are last, and so are taken first.
        by_size = sorted(cases, key=lambda case: setup.program(case).stat().st_size)
        self.pending = {target: list(by_size) for target in targets}
        self.workers = Counter[str]()
        self.lock = threading.Lock()
        self.results: list[Result] = []

    def choose_target(self) -> str | None:
        with self.lock:
            wanting = (target for target, cases in self.pending.items() if cases)
            target = min(
                wanting, key=lambda t: self.workers[t] / len(self.pending[t]), default=None
            )
            self.workers.update([target] if target else [])
            return target

    def take_case(self, target: str) -> Case | None:
        with self.lock:
            if sys.stderr.isatty():
                print(f"{sum(map(len, self.pending.values()))} to go ", end="\r", file=sys.stderr)
            return self.pending[target].pop() if self.pending[target] else None

    def build_for(self, target: str) -> None:
        compiler = TARGETS[target].compiler.open(self.setup.roots, self.setup.cache)
        with contextlib.closing(compiler):
            while case := self.take_case(target):
                self.results.append(run_case(self.setup, target, compiler, case))

    def run(self) -> None:
        while target := self.choose_target():
            try:
                self.build_for(target)
            except (OSError, CalledProcessError) as error:
                with self.lock:
                    self.pending[target] = []
                self.results.append(
                    Result(target, Case("any", Path()), [], {"anything"}, str(error))
                )


def build_all(setup: Setup, targets: list[str], cases: list[Case]) -> list[Result]:
    """After an interrupt, returns the results so far."""
    compile_stand_in(setup.out / "stand_in.so")
    with ThreadPoolExecutor(setup.jobs) as pool:
        complaints = pool.map(
            lambda case: compile_case(case, setup.cocl, setup.program(case)), cases
        )
        refused = {case: complaint for case, complaint in zip(cases, complaints) if complaint}
        work = Work(setup, targets, [case for case in cases if case not in refused])
        for case, complaint in refused.items():
            work.results += [
                Result(target, case, [], {"anything"}, complaint) for target in targets
            ]
        try:
            for worker in as_completed([pool.submit(work.run) for _ in range(setup.jobs)]):
                worker.result()
        except KeyboardInterrupt:
            print(f"Stopped after {len(work.results)} of {len(targets) * len(cases)} runs.\n")
            interrupted.set()
        except BaseException:
            interrupted.set()
            raise
    return sorted(work.results, key=lambda result: (targets.index(result.target), result.case.name))
