"""Counts the instructions of short kernels on AMD's gfx1030, beside those that HIP makes."""

import dataclasses
import re
from statistics import geometric_mean

from builds import Setup, build_all
from cases import Case
from report import print_table
from rocm import Rocm
from targets import TARGETS

# Each way to the GPU: its title, target and flags, and the most that its mean may be of HIP's.
WAYS = [
    ("Clang", "rocm-gfx1030", (), 1.3),
    ("Mesa, -ftz", "mesa-gfx1030", ("-ftz=true",), 1.6),
]


def count_instructions(code: str) -> int:
    """Leaves out the padding after the end."""
    return len(re.findall(r"^\t(?!s_code_end)[a-z]\w*_\w+", code, re.MULTILINE))


def count_hip(setup: Setup, case: Case) -> dict[str, int]:
    gpu = TARGETS["rocm-gfx1030"].compiler
    assert isinstance(gpu, Rocm)
    folder = setup.folder("hip-gfx1030", case)
    code = gpu.hip_code(setup.roots, case.source, folder / "all.s")
    kernels = re.findall(r"^(\w+): +; @.*?\n(.*?)\t\.amdhsa_kernel", code, re.MULTILINE | re.DOTALL)
    for entry, body in kernels:
        (folder / f"{entry}.s").write_text(body)
    return {entry: count_instructions(body) for entry, body in kernels}


def count_ours(setup: Setup, target: str, case: Case) -> dict[str, tuple[int, str]]:
    """Each kernel's count and form, in the build that its first launch used."""
    (result,) = build_all(setup, [target], [case])
    if result.unlaunched:
        raise SystemExit(f"{target} can't launch {' '.join(result.unlaunched)}\n{result.printed}")
    return {
        kernel.symbol: (count_instructions(code.read_text()), kernel.form)
        for kernel in reversed(result.kernels)
        if kernel.groups and (code := kernel.source.with_suffix(".s"))
    }


def compare(setup: Setup, case: Case, targets: list[str]) -> bool:
    """Prints the table, and returns whether each mean is within its bound."""
    hip = count_hip(setup, case)
    rows = [[case.name, "HIP"], *([entry, str(count)] for entry, count in hip.items())]
    rows += [["geometric mean", ""], ["its bound", ""]]
    is_within = True
    for title, target, flags, bound in WAYS:
        if target not in targets:
            continue
        ours = count_ours(setup, target, dataclasses.replace(case, flags=case.flags + flags))
        mean = geometric_mean(ours[entry][0] / count for entry, count in hip.items())
        cells = [[title, "÷ HIP", "form"]]
        for entry, theirs in hip.items():
            count, form = ours[entry]
            cells.append([str(count), f"{count / theirs:.2f}", form])
        cells += [["", f"{mean:.2f}", ""], ["", f"{bound:.2f}", ""]]
        rows = [row + more for row, more in zip(rows, cells)]
        is_within &= mean <= bound
    print_table(rows)
    print(f"The code is in {setup.folder('*-gfx1030', case)}\n")
    return is_within
