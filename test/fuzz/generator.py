"""What the generators of kernels share: seeded choices, and the text of a file.

A generator writes one kernel named `run`, and whatever it needs, into a namespace named for its
seed. A seed gives the same kernel whichever file it is put in.
"""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
Lines = list[str]
SIGNATURE = "__global__ void run(const u32 *in, u64 *out, char *scratch, u32 seed, Extra extra)"


def braced(opening: str, body: Lines, closing: str = "}") -> Lines:
    return [f"{opening} {{".lstrip(), *(f"    {line}" for line in body), closing]


class Generator:
    grid: tuple[int, ...]
    block: tuple[int, ...]

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.names = 0

    def lines(self) -> Lines:
        raise NotImplementedError

    def pick(self, *options: T) -> T:
        return self.random.choice(options)

    def between(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def weighted(self, options: Sequence[tuple[float, T]]) -> T:
        weights, values = zip(*options)
        chosen: T = self.random.choices(values, weights)[0]
        return chosen

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def function_prefix(self) -> str:
        return f"static __device__{self.pick('', ' __noinline__')}"


def file_text(generator: Callable[[int], Generator], seeds: range) -> str:
    lines, cases = ['#include "support.h"'], []
    for kernel in map(generator, seeds):
        space = f"seed_{kernel.seed}"
        lines += ["", f"namespace {space} {{", *kernel.lines(), f"}} // namespace {space}"]
        grid, block = (", ".join(map(str, sizes)) for sizes in (kernel.grid, kernel.block))
        cases.append(f"{{{kernel.seed}, {space}::run, dim3({grid}), dim3({block})}},")
    lines += ["", *braced("static const Case cases[] =", cases, "};"), '#include "main.h"', ""]
    return "\n".join(lines)
