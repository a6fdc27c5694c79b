"""Runs a built suite and collects what harness/main.cpp prints.

A program's figures count only once its checks have passed. When one fails, the process is started
again with the programs after it.
"""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from .programs import BENCH

SETTLE_SECONDS = 0.04


@dataclass
class Results:
    """Seconds for the first and the median phase, and other figures, by label."""

    first: dict[str, float] = field(default_factory=dict)
    median: dict[str, float] = field(default_factory=dict)
    values: dict[str, float] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)  # by program

    def read(self, output: str) -> int:
        """Returns how many programs passed."""
        passed = 0
        pending: list[list[str]] = []
        for words in (line.split() for line in output.splitlines() if line.strip()):
            if words[0] in ("time", "value"):
                pending.append(words)
            elif words[0] == "pass":
                self.accept(words[1], pending)
                pending = []
                passed += 1
        return passed

    def accept(self, program: str, lines: list[list[str]]) -> None:
        self.labels[program] = [words[1] for words in lines]
        for kind, label, *numbers in lines:
            if kind == "time":
                self.first[label], self.median[label] = map(float, numbers)
            else:
                self.values[label] = float(numbers[0])


@dataclass
class Suite:
    """The programs that one compiler built. `cache` starts empty, and holds drivers' caches too."""

    folder: Path
    cache: Path
    scale: float = 1
    failures: list[str] = field(default_factory=list)

    def execute(self, command: list[str], **variables: str) -> subprocess.CompletedProcess[str]:
        """Runs one of the folder's executables."""
        caches = ("COCL_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR")
        environment = os.environ | {name: str(self.cache / name) for name in caches} | variables
        return subprocess.run(
            [str(self.folder / command[0]), *command[1:]],
            env=environment,
            cwd=BENCH,
            capture_output=True,
            text=True,
            check=False,
        )

    def device(self) -> str:
        """The device's name, or nothing if the suite isn't built or finds none."""
        if not (self.folder / "suite").exists():
            return ""
        return self.execute(["suite", "1", "0"]).stdout.removeprefix("device").strip()

    def fail(self, name: str, done: subprocess.CompletedProcess[str], how: str = "") -> None:
        self.failures.append(name)
        message = f"{name} failed ({self.folder.name}{how}, status {done.returncode})"
        print(f"{message}: {done.stderr.strip()[-600:]}", file=sys.stderr, flush=True)

    def run(self, programs: list[str], **variables: str) -> Results:
        results = Results()
        while programs:
            command = ["suite", str(self.scale), str(SETTLE_SECONDS), *programs]
            done = self.execute(command, **variables)
            programs = programs[results.read(done.stdout) :]
            if done.returncode != 0 or programs:
                how = "".join(f", {name}={value}" for name, value in variables.items())
                self.fail(programs[0] if programs else "exit", done, how)
                programs = programs[1:]
        return results
