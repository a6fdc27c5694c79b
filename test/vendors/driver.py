"""A vendor's real OpenCL driver, run from a Debian root with no hardware (driver_process.py).

The root's own dynamic loader starts the root's Python, so that no privilege is needed.
"""

import json
import re
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compiler import (
    Answers,
    Build,
    BuildError,
    Compiler,
    Cost,
    await_output,
    clang,
    digest,
    usage,
    write_whole,
)
from driver_process import INTEL_SPILL_BYTES, PRIVATE_BYTES
from roots import Root

RESTART_BYTES = 700 << 20  # what a driver may keep, which would count against the next build
EMULATION_SLOWDOWN = 10


@dataclass(frozen=True)
class Driver:
    root: Root
    library: str  # in the root's folder of libraries, as is the shim
    variables: dict[str, str]
    shim: str = ""  # stands in for the kernel's driver

    def open(self, roots: Path, cache: Path) -> Compiler:
        return DriverCompiler(self, self.root.fetch(roots), cache)


def number(answers: Answers, what: int) -> int:
    return int.from_bytes(bytes.fromhex(answers.get(str(what), "")), "little")


class DriverCompiler(Compiler):
    def __init__(self, driver: Driver, root: Path, cache: Path) -> None:
        self.driver, self.root = driver, root
        self.libraries = root / "usr/lib" / f"{driver.root.machine}-linux-gnu"
        self.library = self.libraries / driver.library
        super().__init__(cache, (driver.variables, self.library.stat().st_mtime))
        self.process: subprocess.Popen[bytes] | None = None
        self.scratch = Path(tempfile.mkdtemp(prefix="cocl-vendors-"))
        (self.scratch / "usr").symlink_to(root / "usr")
        self.printed = self.scratch / "printed"

    def relocated_library(self) -> Path:
        """Mesa reads its built-in functions by an absolute path, which a copy makes relative."""
        if not self.driver.shim:
            return self.library
        copy = self.folder.parent / f"{self.driver.root.name}-{self.library.stat().st_mtime}.so"
        if not copy.exists():
            write_whole(copy, self.library.read_bytes().replace(b"/usr/lib/clc/", b"usr/lib/clc//"))
        return copy

    def fences(self) -> Path:
        source, machine = Path(__file__).with_name("drm_fences.c"), self.driver.root.machine
        library = self.folder.parent / f"fences-{machine}-{digest(source.read_text())}.so"
        if not library.exists():
            flags = [f"--target={machine}-linux-gnu", "-shared", "-fPIC", "-nostdlib"]
            flags += ["-fuse-ld=lld"] if self.driver.root.emulator else []
            subprocess.run([clang(), *flags, source, "-o", library], check=True)
        return library

    def command(self) -> list[str]:
        root = self.driver.root
        emulator = [shutil.which(root.emulator) or root.emulator] if root.emulator else []
        loader = next(self.libraries.glob("ld-linux-*"))
        options = ["--library-path", f"{self.libraries}:{self.root}/usr/lib"]
        options += ["--preload", f"{self.driver.shim} {self.fences()}"] if self.driver.shim else []
        python = [
            self.root / "usr/bin/python3",
            "-S",
            Path(__file__).with_name("driver_process.py"),
        ]
        return [*emulator, str(loader), *options, *map(str, python)]

    def start(self) -> dict[str, Answers]:
        variables = {
            "PYTHONHOME": str(self.root / "usr"),
            "PYTHONDONTWRITEBYTECODE": "1",
            "OCL_ICD_VENDORS": str(self.relocated_library()),
            "HOME": str(self.scratch),
            # Without its cache, Mesa spends seconds of each start on its built-in functions.
            "MESA_SHADER_CACHE_DIR": str(self.folder),
            "NEO_CACHE_PERSISTENT": "0",
            # A later processor signs return addresses, which qemu does very slowly.
            "QEMU_CPU": "cortex-a72" if self.driver.root.machine == "aarch64" else "max",
        }
        with self.printed.open("ab") as printed:
            self.process = subprocess.Popen(
                self.command(),
                env=variables | self.driver.variables,
                cwd=self.scratch,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=printed,
                start_new_session=True,  # or an interrupt would be cached as a crash
            )
        try:
            return self.reply(Cost())
        except BuildError as error:
            raise OSError(f"{self.library} did not start: {error}") from None

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def reply(self, cost: Cost) -> Any:
        process = self.process
        assert process and process.stdout
        try:
            await_output(process, cost, EMULATION_SLOWDOWN if self.driver.root.emulator else 1)
            if line := process.stdout.readline():
                return json.loads(line)
            status = process.wait()
            ending = signal.strsignal(-status) if status < 0 else f"status {status}"
            printed = self.printed.read_text(errors="replace")
            last_words = printed.partition("stack backtrace")[0].strip()[-2000:]
            raise BuildError(f"crashed: {ending}\n{last_words}")
        except BuildError:
            self.stop()
            raise

    def describe(self) -> dict[str, Answers]:
        description = self.folder / "device.json"
        if not description.exists():
            write_whole(description, json.dumps(self.start()).encode())
        return json.loads(description.read_text())

    def compile(self, source: Path, options: str, cost: Cost) -> tuple[Build, str]:
        if self.process and usage(self.process)[1] > RESTART_BYTES:
            self.stop()
        if not self.process:
            self.start()
        assert self.process and self.process.stdin
        self.printed.write_text("")
        if self.driver.shim:  # Mesa looks for Clang's headers by an absolute path too
            options += f" -I{next(self.scratch.glob('usr/lib/llvm-*/lib/clang/*/include'))}"
        request = json.dumps({"source": source.read_text(), "options": options})
        self.process.stdin.write(f"{request}\n".encode())
        self.process.stdin.flush()
        build = Build(**self.reply(cost))
        spills = [
            max(number(answers, PRIVATE_BYTES), number(answers, INTEL_SPILL_BYTES))
            for answers in build.kernels.values()
        ]
        build.spill_bytes = max(spills, default=0)
        # Mesa builds a kernel twice. The second is for launches with no offset, as ours are.
        printed = self.printed.read_text(errors="replace")
        shaders = re.findall(r"disassembly:\n(.*?)\n\*{20}", printed, re.DOTALL)
        return build, shaders[-1] + "\n" if shaders else ""

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.scratch)
