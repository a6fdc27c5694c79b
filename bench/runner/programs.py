"""Where the benchmark programs are. Each is one file, in the folder of its group."""

import re
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
PORTABLE_GROUPS = ("general", "warp")
KERNEL_GROUPS = (*PORTABLE_GROUPS, "library")
INTERFACE_GROUPS = ("runtime", "driver", "features")
OPENCL_GROUPS = ("bare", "cpu")  # these call OpenCL themselves, so only cocl builds them


def sources(groups: tuple[str, ...], only: str) -> list[Path]:
    """The groups' programs whose GROUP/NAME the regular expression `only` finds."""
    return [
        path
        for group in groups
        for path in sorted((BENCH / "programs" / group).glob("*.cu"))
        if re.search(only, f"{group}/{path.stem}")
    ]


def names(groups: tuple[str, ...], only: str) -> list[str]:
    return [path.stem for path in sources(groups, only)]
