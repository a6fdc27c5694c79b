"""Prints what the builds came to, as Markdown."""

from collections import Counter
from statistics import median

from builds import Result
from stand_in import Kernel
from targets import known_fault

FORMS = ("direct", "native", "resumable", "lanes")
NOTABLE_SECONDS, NOTABLE_SPILL_BYTES = 10, 4096


def print_table(rows: list[list[str]]) -> None:
    widths = [max(3, *map(len, cells)) for cells in zip(*rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    for first, *rest in [rows[0], rule, *rows[1:]]:
        print(f"| {' | '.join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])} |")
    print()


def print_list(title: str, lines: list[str]) -> None:
    if lines:
        print(f"{title}:\n", *(f"- {line}" for line in lines), "", sep="\n")


def figures(kernel: Kernel) -> str:
    build = kernel.build
    groups = " ".join("x".join(map(str, group)) for group in dict.fromkeys(kernel.groups))
    return (
        f"{kernel.source}: {kernel.form or 'no'} form, {build.seconds:.1f} s, "
        f"{build.peak_bytes >> 20} MiB, {build.spill_bytes} bytes spilled, "
        f"{f'launched as {groups}' if groups else 'not launched'}"
    )


def distinct(results: list[Result]) -> list[Kernel]:
    kernels = (kernel for result in results for kernel in result.kernels)
    by_launch = sorted(kernels, key=lambda kernel: bool(kernel.groups))
    return list({kernel.build.key: kernel for kernel in by_launch}.values())


def summary(target: str, kernels: list[Kernel]) -> list[str]:
    builds = [kernel.build for kernel in kernels]
    failures = [build.failure for build in builds if build.failure]
    known = sum(bool(known_fault(kernel.source, kernel.build.failure)) for kernel in kernels)
    forms = Counter(kernel.form for kernel in kernels if kernel.groups)
    seconds = [build.seconds for build in builds] or [0]
    spills = [build.spill_bytes for build in builds if build.spill_bytes]
    counts = [len(builds), len(failures) - known, known, *(forms[form] for form in FORMS)]
    return [
        target,
        *map(str, [*counts, len(spills), max(spills, default=0)]),
        f"{median(seconds):.2f}",
        f"{max(seconds):.1f}",
        str(max((build.peak_bytes for build in builds), default=0) >> 20),
    ]


def report(results: list[Result], lists_all: bool) -> bool:
    """Returns whether nothing failed through a fault of ours."""
    titles = ["builds", "failed", "known", *FORMS, "spill", "most bytes", "median s", "most s"]
    rows = [["", *titles, "most MiB"]]
    ours, theirs, notable = [], [], []
    for target in dict.fromkeys(result.target for result in results):
        kernels = distinct([result for result in results if result.target == target])
        rows.append(summary(target, kernels))
        for kernel in kernels:
            build = kernel.build
            if reason := known_fault(kernel.source, build.failure):
                theirs.append(f"{kernel.source}: {reason}")
            elif build.failure:
                ours.append("\n  ".join([figures(kernel), *build.failure.splitlines()[:12]]))
            elif (
                lists_all
                or build.seconds > NOTABLE_SECONDS
                or build.spill_bytes > NOTABLE_SPILL_BYTES
            ):
                notable.append(figures(kernel))
    for result in results:
        failed = {
            kernel.symbol
            for kernel in result.kernels
            if kernel.build.failure and not known_fault(kernel.source, kernel.build.failure)
        }
        if refused := sorted(result.unlaunched - failed):
            heading = f"{result.target}, {result.case.name}: no launch of {' '.join(refused)}"
            ours.append("\n  ".join([heading, *result.printed.splitlines()[-6:]]))
    own = {kernel.name for result in results for kernel in result.kernels if not kernel.form}
    if own:
        print(f"libcocl also built {', '.join(sorted(own))}.\n")
    print_list("Builds" if lists_all else "Slow builds and large spills", notable)
    print_list("Known faults of the drivers and their shims", theirs)
    print_list("Failures", ours)
    print_table(rows)
    return not ours
