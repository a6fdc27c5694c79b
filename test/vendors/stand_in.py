"""Runs a CUDA program as if on a target, to learn what libcocl would build there.

The program has stand_in.c preloaded, whose questions are answered here from the target's compiler.
No kernel runs, so a program may lose its way. The kernels that it never launched are then launched
without it.
"""

import contextlib
import math
import os
import re
import signal
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from compiler import STOPPED, Answers, Build, Compiler, interrupted, usage
from driver import number
from driver_process import GROUP_LIMIT, STATED_GROUP

BUILD_FAILURE, INVALID_VALUE, INVALID_GROUP = -11, -30, -54
# A program may wait for ever for what a kernel should have written.
PROGRAM_SECONDS, IDLE_SECONDS = 3, 10

Answer = tuple[int, bytes]


@dataclass
class Kernel:
    """One build of a CUDA kernel, or of one of libcocl's own, which has no form."""

    name: str
    symbol: str
    form: str
    build: Build
    groups: list[tuple[int, ...]] = field(default_factory=list)  # that it was launched in
    source: Path = Path()  # where it is kept, with any machine code beside it


def look_up(answers: Answers, what: str) -> Answer:
    return (0, bytes.fromhex(answers[what])) if what in answers else (INVALID_VALUE, b"")


def accepts(answers: Answers, group: tuple[int, ...]) -> bool:
    stated = struct.unpack("<3Q", bytes.fromhex(answers[str(STATED_GROUP)]))
    return math.prod(group) <= number(answers, GROUP_LIMIT) and (not any(stated) or stated == group)


class StandIn:
    def __init__(self, compiler: Compiler, variables: Mapping[str, str]) -> None:
        self.compiler, self.variables = compiler, variables
        self.description = compiler.describe()
        self.kernels: list[Kernel] = []
        self.programs: dict[str, Kernel] = {}
        self.declared: dict[str, str] = {}  # each kernel's symbol, by its kernel_id
        self.tried: set[str] = set()
        self.is_first = True
        self.printed = ""

    def missing(self) -> set[str]:
        launched = {kernel.symbol for kernel in self.kernels if kernel.groups}
        return set(self.declared.values()) - launched

    def build(self, source: str, options: str) -> Kernel:
        entry = re.findall(r"kernel void (\w+)", source)[-1]
        comment = re.search(r"^// (.*)\n// in its (\w+) form", source, re.MULTILINE)
        name, form = comment.groups() if comment else (entry, "")
        # As libcocl's trace has it, the direct form is native where a sub-group holds a warp.
        if form == "direct" and re.search(r"#define COCL_SUBGROUP_WIDTH (32|64|128)\n", source):
            form = "native"
        ids = re.findall(r"cocl_check_loops\(0x(\w+)ul", source)
        symbol = self.declared.get(ids[-1], entry) if ids else entry
        # libcocl would have waited longer, so its other forms are beside the point.
        for kernel in self.kernels:
            if kernel.symbol == symbol and kernel.build.failure.startswith(STOPPED):
                return kernel
        build = self.compiler.build(source, options)
        self.kernels.append(Kernel(name, symbol, form, build))
        return self.kernels[-1]

    def answer(self, question: str) -> Answer:
        line, _, source = question.partition("\n")
        match line.split():
            case ["platform" | "device" as subject, what]:
                return look_up(self.description[subject], what)
            case ["build", program, *options]:
                kernel = self.programs[program] = self.build(source, " ".join(options))
                return BUILD_FAILURE if kernel.build.failure else 0, b""
            case ["log", program]:
                return 0, self.programs[program].build.failure.encode() + b"\0"
            case ["kernel", program, entry, what]:
                return look_up(self.programs[program].build.kernels[entry], what)
            case ["launch", program, entry, *sizes]:
                kernel, group = self.programs[program], tuple(map(int, sizes))
                if not accepts(kernel.build.kernels[entry], group):
                    return INVALID_GROUP, b""
                kernel.groups.append(group)
            case ["declare", kernel_id, name]:
                self.declared[kernel_id] = name
            case ["wants", name]:
                if name not in self.missing() - self.tried:
                    return INVALID_VALUE, b""
                # A later one may fail through an earlier one, and then gets another run.
                if self.is_first:
                    self.tried.add(name)
                self.is_first = False
        return 0, b""

    def serve(self, listener: socket.socket, process: subprocess.Popen[bytes]) -> None:
        listener.settimeout(0.02)
        last_asked = time.monotonic()
        while process.poll() is None and time.monotonic() - last_asked < IDLE_SECONDS:
            if interrupted.is_set():
                raise KeyboardInterrupt
            if usage(process)[0] > PROGRAM_SECONDS:
                return
            with contextlib.suppress(TimeoutError, ConnectionError):
                with listener.accept()[0] as asker, asker.makefile("rb") as question:
                    status, content = self.answer(question.read().decode())
                    asker.sendall(struct.pack("iI", status, len(content)) + content)
                last_asked = time.monotonic()

    def run_once(self, program: Path, variables: dict[str, str]) -> None:
        with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
            listener.bind(f"{folder}/socket")
            listener.listen()
            with Path(folder, "printed").open("w+", errors="replace") as printed:
                process = subprocess.Popen(
                    [program],
                    env={**self.variables, **variables, "STAND_IN_SOCKET": f"{folder}/socket"},
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=printed,
                    start_new_session=True,
                )
                try:
                    self.serve(listener, process)
                finally:
                    with contextlib.suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
                    process.wait()
                printed.seek(0)
                self.printed += printed.read(1 << 16)

    def run(self, program: Path) -> None:
        self.run_once(program, {})
        while untried := self.missing() - self.tried:
            self.is_first = True
            self.run_once(program, {"STAND_IN_SKIPS_MAIN": "1"})
            if not untried & self.tried:
                break
