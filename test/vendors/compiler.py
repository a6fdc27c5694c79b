"""What every vendor's compiler has in common: its limits, its results, and the cache of those."""

import hashlib
import json
import os
import select
import shutil
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, field
from pathlib import Path

MOST_SECONDS, MOST_BYTES = 30, 2 << 30
STOPPED = "stopped"  # starts the failure of a build that passes one
HANG_SECONDS, POLL_SECONDS = 900, 0.02

interrupted = threading.Event()  # ends every worker

Answers = dict[str, str]  # to OpenCL's queries: bytes in hexadecimal, by the query's number


@dataclass
class Cost:
    seconds: float = 0  # of processor time, so that a busy machine doesn't matter
    peak_bytes: int = 0


@dataclass
class Build:
    """One program's build. Its source and any machine code lie beside it in the cache."""

    failure: str = ""
    kernels: dict[str, Answers] = field(default_factory=dict)
    seconds: float = 0
    peak_bytes: int = 0
    spill_bytes: int = 0  # private memory outside registers: a work-item's, or on Intel a thread's
    key: str = ""


class BuildError(Exception):
    """The compiler failed, crashed or went over a limit."""


def clang() -> str:
    return shutil.which("clang-19") or sys.exit("this needs clang-19")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def write_whole(path: Path, content: bytes) -> None:
    """Other threads and processes never see a part of the file."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.{threading.get_ident()}")
    partial.write_bytes(content)
    partial.replace(path)


def usage(process: subprocess.Popen[bytes]) -> tuple[float, int]:
    """The processor seconds that a process has had, and the bytes that it holds."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGESIZE")


def await_output(process: subprocess.Popen[bytes], cost: Cost, slowdown: float = 1) -> None:
    """Returns when the process writes or closes its output, and ends it if it passes a limit."""
    assert process.stdout
    start = usage(process)[0]
    for _ in range(int(HANG_SECONDS / POLL_SECONDS)):
        is_ready = select.select([process.stdout], [], [], POLL_SECONDS)[0]
        if interrupted.is_set():
            process.kill()
            raise KeyboardInterrupt
        seconds, held = usage(process)
        cost.seconds, cost.peak_bytes = (seconds - start) / slowdown, max(cost.peak_bytes, held)
        if cost.seconds > MOST_SECONDS or held > MOST_BYTES:
            break
        if is_ready:
            return
    process.kill()
    raise BuildError(f"{STOPPED} after {cost.seconds:.0f} s and {cost.peak_bytes >> 20} MiB")


class Compiler(ABC):
    """A device's properties and its compiler, which starts only for what the cache lacks."""

    def __init__(self, cache: Path, identity: object) -> None:
        self.folder = cache / digest(identity)
        self.folder.mkdir(parents=True, exist_ok=True)

    @abstractmethod
    def describe(self) -> dict[str, Answers]:
        """The answers of the "platform" and of the "device"."""

    @abstractmethod
    def compile(self, source: Path, options: str, cost: Cost) -> tuple[Build, str]:
        """Also returns the machine code, if there is any to be had. May raise BuildError."""

    @abstractmethod
    def close(self) -> None: ...

    def file(self, key: str, suffix: str) -> Path:
        return self.folder / (key + suffix)

    def build(self, source: str, options: str) -> Build:
        key = digest(source, options)
        if self.file(key, ".json").exists():
            return Build(**json.loads(self.file(key, ".json").read_text()))
        write_whole(self.file(key, ".cl"), source.encode())
        cost = Cost()
        try:
            build, code = self.compile(self.file(key, ".cl"), options, cost)
        except BuildError as error:
            build, code = Build(str(error)), ""
        build.seconds, build.peak_bytes, build.key = cost.seconds, cost.peak_bytes, key
        if code:
            write_whole(self.file(key, ".s"), code.encode())
        write_whole(self.file(key, ".json"), json.dumps(asdict(build)).encode())
        return build
