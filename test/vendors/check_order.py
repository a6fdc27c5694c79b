#!/usr/bin/env python3
"""Checks the fences, volatile accesses, atomics and clocks in AMD's machine code for order.cu.

check_order.py FOLDER TARGET...    FOLDER is the output of `run` for those targets
"""

import re
import sys
from pathlib import Path

LOAD, STORE, ADD = r"global_load_\w+", r"global_store_\w+", r"global_atomic_add\w*"
STORES_END = r"s_waitcnt(_vscnt null, 0x0| .*vmcnt\(0\))"
# A load with these bits misses the caches below L2, which is the first that the whole GPU shares.
UNCACHED = {"gfx9": r" .* glc", "gfx10": r" .* glc dlc", "gfx11": r" .* glc"}


def expectations(target: str) -> dict[str, list[str]]:
    """For each kernel, instructions that must come in this order."""
    family = next(name for name in UNCACHED if name in target)
    is_rdna, uncached = family in ("gfx10", "gfx11"), UNCACHED[family]
    wanted = {
        "publish": [STORE, r"s_waitcnt_vscnt null, 0x0" if is_rdna else STORES_END, ADD],
        "await_flag": [r"\.?L?BB\w+:", LOAD + uncached, r"s_cbranch\w+"],
        "skip_cache": [r"global_load_(dwordx4|b128)" + uncached],
        "add_wide": [r"global_atomic_add_(x2|u64)"],
        "read_clock": [r"s_memtime|s_memrealtime|s_sendmsg_rtn_b64"],
    }
    if target.startswith("mesa"):
        return wanted | {"consume": [ADD, r"s_waitcnt .*vmcnt\(0\)", LOAD + uncached]}
    discards = r"buffer_gl1_inv" if is_rdna else r"buffer_wbinvl1"
    return wanted | {
        "consume": [ADD, r"s_waitcnt .*vmcnt\(0\)", discards, LOAD],
        "add_floats": [r"ds_add_f32", "global_atomic_add_f32" if family == "gfx11" else "global_"],
    }


def first_missing(code: str, patterns: list[str]) -> str:
    lines = iter(code.splitlines())
    for pattern in patterns:
        if not any(re.match(pattern, line.strip()) for line in lines):
            return pattern
    return ""


def main() -> int:
    failures = 0
    for target in sys.argv[2:]:
        for kernel, patterns in expectations(target).items():
            path = Path(sys.argv[1], target, "vendors/order", f"{kernel}.s")
            if missing := first_missing(path.read_text(), patterns):
                print(f"{path} lacks, in its place: {missing}")
                failures += 1
    return int(failures > 0)


sys.exit(main())
