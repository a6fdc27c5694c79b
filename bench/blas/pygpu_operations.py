"""Times pygpu through cocl (cuda0) against its own OpenCL back end (opencl0:0), taking turns."""

import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import pygpu
from pygpu import blas, ndgpuarray
from pygpu.elemwise import GpuElemwise, arg


@cache
def adder(context: Any) -> Any:
    inputs = [arg(name, "float32", read=True) for name in "ab"]
    return GpuElemwise(context, "c = a + b", [*inputs, arg("c", "float32", write=True)])


def add_with_kept_kernel(x: Any) -> Any:
    """pygpu's operators build their kernel at every call, and this leaves that out."""
    result = x._empty_like_me()
    adder(x.context)(x, x, result)
    return result


OPERATIONS: dict[str, tuple[int, Callable[[Any], Any]]] = {
    "add, 32 × 32": (32, lambda x: x + x),
    "add, 2048 × 2048": (2048, lambda x: x + x),
    "add with a kept kernel, 32 × 32": (32, add_with_kept_kernel),
    "add with a kept kernel, 2048 × 2048": (2048, add_with_kept_kernel),
    "add a transpose, 1024 × 1024": (1024, lambda x: x + x.T),
    "sum rows, 1024 × 1024": (1024, lambda x: x.sum(axis=1)),
    "sum all, 1024 × 1024": (1024, lambda x: x.sum()),
    "gemm, 512 × 512": (512, lambda x: blas.gemm(1, x, x, 0)),
}


def seconds_each(step: Callable[[], Any], count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        result = step()
    result.sync()
    return (time.perf_counter() - start) / count


def main() -> None:
    contexts = [pygpu.init("cuda0"), pygpu.init("opencl0:0")]
    print("| pygpu | through cocl, ms | its OpenCL back end, ms | ratio |\n|---|---|---|---|")
    for name, (size, operation) in OPERATIONS.items():
        values = np.random.RandomState(0).rand(size, size).astype("float32")
        arrays = [pygpu.array(values, context=context, cls=ndgpuarray) for context in contexts]
        steps = [partial(operation, array) for array in arrays]
        ours, theirs = (np.asarray(step()) for step in steps)
        np.testing.assert_allclose(ours, theirs, rtol=1e-3)
        rounds = [[seconds_each(step, 5) for step in steps] for _ in range(5)]
        cocl, opencl = 1000 * np.min(rounds, axis=0)
        print(f"| {name} | {cocl:.3f} | {opencl:.3f} | {cocl / opencl:.2f} |")


if __name__ == "__main__":
    main()
