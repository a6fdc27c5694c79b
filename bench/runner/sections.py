"""The sections that run built programs. Each measures one subject and prints its tables."""

import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .chart import write_chart
from .programs import INTERFACE_GROUPS, KERNEL_GROUPS, PORTABLE_GROUPS, names
from .suite import Results, Suite
from .tables import amounts, milliseconds, print_means, print_table, ratio

START_UP_RUNS = 3


@dataclass
class Session:
    cocl: Suite
    nvcc: Suite | None  # only where it runs on the same device
    device: str
    only: str
    chart: Path
    rounds: int

    def run_nvcc(self, programs: list[str]) -> Results:
        return self.nvcc.run(programs) if self.nvcc else Results()


def labels_of(programs: list[str], *runs: Results) -> list[str]:
    """What the programs measured. One that passed in no run still has a row, under its name."""
    known = {program: labels for run in runs for program, labels in run.labels.items()}
    return [label for program in programs for label in known.get(program, [program])]


def kernels(session: Session) -> None:
    programs = names(KERNEL_GROUPS, session.only)
    cold = session.cocl.run(programs)
    nvcc = session.run_nvcc(programs)
    warm = session.cocl.run(programs)
    general = session.cocl.run(programs, COCL_SPECIALIZE="0")

    base = nvcc if session.nvcc else warm
    against = "nvcc" if session.nvcc else "warm"
    headline = ratio("warm ÷ nvcc", warm.median, nvcc.median)
    columns = [
        milliseconds("nvcc", nvcc.median),
        milliseconds("cocl", warm.median),
        headline,
        ratio(f"unspecialised ÷ {against}", general.median, base.median),
        ratio(f"cold ÷ {against}", cold.first, base.first),
    ]
    for group in KERNEL_GROUPS:
        labels = labels_of(names((group,), session.only), nvcc, warm)
        print_table(f"Kernels: {group}", labels, columns)
    print_means("Kernels: all", labels_of(programs, nvcc, warm), columns)
    if headline.figures:
        write_chart(session.chart, headline.figures, session.device)


def portable(session: Session) -> None:
    """The code that GPUs other than NVIDIA's get, through whichever driver cocl finds."""
    programs = names(PORTABLE_GROUPS, session.only)
    cold, warm = (session.cocl.run(programs, COCL_NO_PTX="1") for _ in range(2))
    nvcc = session.run_nvcc(programs)
    columns = [
        milliseconds("nvcc", nvcc.median),
        milliseconds("cocl", warm.median),
        ratio("warm ÷ nvcc", warm.median, nvcc.median),
        milliseconds("cold", cold.first),
    ]
    print_table("Kernels without PTX", labels_of(programs, nvcc, warm), columns)


def median_of(runs: tuple[Results, ...]) -> Results:
    """Only what passed in every run has a figure."""
    shared = [label for label in runs[0].median if all(label in run.median for run in runs)]
    medians = {label: median(run.median[label] for run in runs) for label in shared}
    return Results(median=medians, labels=runs[0].labels)


def interfaces(session: Session) -> None:
    programs = [name for name in names(INTERFACE_GROUPS, session.only) if name != "endurance"]
    bare_programs = names(("bare",), session.only)
    # These depend on the host, whose speed drifts, so they take turns.
    rounds = [
        (session.run_nvcc(programs), session.cocl.run(programs), session.cocl.run(bare_programs))
        for _ in range(session.rounds)
    ]
    nvcc, cocl, bare = map(median_of, zip(*rounds))
    crowded = [label for label in cocl.median if label.startswith("launch_with_")]
    alone = {label: cocl.median["queued_launch"] for label in crowded}
    columns = [
        milliseconds("CUDA", nvcc.median),
        milliseconds("cocl", cocl.median),
        ratio("cocl ÷ CUDA", cocl.median, nvcc.median),
        ratio("bare OpenCL ÷ CUDA", bare.median, nvcc.median),
        ratio("cocl ÷ bare OpenCL", cocl.median, bare.median),
        ratio("÷ cocl's queued launch", cocl.median, alone),
    ]
    for program in programs:
        print_table(f"Interfaces: {program}", labels_of([program], nvcc, cocl), columns[:3])
    print_table("Launches against their floor", [*bare.median, *crowded], columns, summarise=False)
    print_means("Interfaces: all", list(columns[2].figures), columns)


def endurance(session: Session) -> None:
    results = session.cocl.run(
        [name for name in names(("runtime",), session.only) if name == "endurance"]
    )
    print_table("Growth of the process", results.values, [amounts("MB", results.values)])


def start_up(session: Session) -> None:
    suite = session.cocl
    commands = {
        "bare OpenCL": ["bare_opencl", session.device, str(suite.cache / "answer.bin")],
        "cocl": ["first_kernel"],
    }
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(1 + START_UP_RUNS):
        for name, command in commands.items():
            started = time.monotonic()
            done = suite.execute(command)
            if done.returncode != 0:
                suite.fail(command[0], done)
                return
            ended, megabytes = map(float, done.stdout.split())
            runs[name].append((ended - started, megabytes))

    # The first run of each filled its cache.
    seconds = {name: median(run[0] for run in runs[name][1:]) for name in runs}
    memory = {name: median(run[1] for run in runs[name][1:]) for name in runs}
    columns = [
        milliseconds("warm", seconds),
        ratio("÷ bare", seconds, dict.fromkeys(runs, seconds["bare OpenCL"])),
        amounts("peak MB", memory),
        milliseconds("cold", {name: runs[name][0][0] for name in runs}),
    ]
    print_table("Start-up, to the first kernel's end", runs, columns, summarise=False)


def cpu(session: Session) -> None:
    programs = names(("cpu",), session.only)
    session.cocl.run(programs)  # fills the cache
    # Each has its own process, since OpenMP's threads slow the driver's for a while afterwards.
    times: dict[str, float] = {}
    for program in programs:
        times |= session.cocl.run([program]).median
    cuda, opencl, openmp = (
        {label.removesuffix(way): times[label] for label in times if label.endswith(way)}
        for way in (":cuda", ":opencl", ":openmp")
    )
    columns = [
        milliseconds("cocl", cuda),
        ratio("÷ OpenCL C", cuda, opencl),
        ratio("÷ OpenMP", cuda, openmp),
    ]
    print_table("Against hand-written code", cuda, columns)
    if "plain_pass" in times:
        plain = {"warp_reduction": times["plain_pass"]}
        columns = [milliseconds("cocl", times), ratio("÷ plain pass", times, plain)]
        print_table("The cost of warps", plain, columns)
