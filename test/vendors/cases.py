"""Finds the CUDA programs to build, and compiles each once with cocl."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from compiler import digest

HERE = Path(__file__).resolve().parent
KERNELS = HERE.with_name("kernels")


@dataclass(frozen=True)
class Case:
    name: str
    source: Path
    flags: tuple[str, ...] = ()

    def directive(self, name: str) -> list[str]:
        """The words of its comments such as `// flags: -rdc=true`, as test/kernels reads them."""
        pattern = rf"^// {name}: (.*?)(?: \(.*\))?$"
        return shlex.split(" ".join(re.findall(pattern, self.source.read_text(), re.MULTILINE)))


def find_cases(names: list[str], flags: tuple[str, ...]) -> list[Case]:
    """Each name is a .cu file, a folder of them, or a group or case of test/kernels."""
    sources = []
    for name in names:
        places = (Path(name), KERNELS / name, KERNELS / f"{name}.cu")
        if not (path := next((place.resolve() for place in places if place.exists()), None)):
            raise SystemExit(f"there is no {name}")
        sources += sorted(path.glob("*.cu")) if path.is_dir() else [path]
    return [Case(f"{source.parent.name}/{source.stem}", source, flags) for source in sources]


@cache
def fingerprint(cocl: Path) -> str:
    prefix = cocl.resolve().parent.parent
    headers = (
        Path(folder, name)
        for folder, _, names in os.walk(prefix / "include", followlinks=True)
        for name in names
    )
    return digest(cocl.read_bytes(), max(path.stat().st_mtime for path in headers if path.exists()))


def make(command: list[str], inputs: object, output: Path) -> str:
    """Runs a compiler, unless it has made `output` from the same. Returns any complaint."""
    stamp, key = output.with_name(f"{output.name}.hash"), digest(command, inputs)
    if output.exists() and stamp.exists() and stamp.read_text() == key:
        return ""
    output.parent.mkdir(parents=True, exist_ok=True)
    done = subprocess.run([*command, "-o", output], capture_output=True, text=True, check=False)
    if done.returncode:
        return done.stderr[-2000:] or f"status {done.returncode}"
    stamp.write_text(key)
    return ""


def compile_case(case: Case, cocl: Path, program: Path) -> str:
    includes = [f"-I{HERE / 'include'}", f"-I{KERNELS}"]
    flags = ["-std=c++17", "-w", *includes, *case.directive("flags"), *case.flags]
    texts = [path.read_text() for path in (case.source, *sorted(case.source.parent.glob("*.h")))]
    return make([str(cocl), str(case.source), *flags], (fingerprint(cocl), texts), program)


def compile_stand_in(library: Path) -> None:
    sources = [str(HERE / name) for name in ("stand_in.c", "idle_queue.c")]
    headers = [f"-I{HERE.parent.parent / folder}" for folder in ("include/cocl", "lib")]
    command = ["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", *headers, *sources]
    if complaint := make(
        command, [path.read_text() for path in sorted(HERE.glob("*.[ch]"))], library
    ):
        raise SystemExit(complaint)
