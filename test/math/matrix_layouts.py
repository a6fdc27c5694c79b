"""Checks that lib/device/matrix_units.cl gives mma.sync's products with each kind of matrix unit.

No device here has one, so matrix_units.cl beside this file stands in for the instruction.
"""

import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

HERE = Path(__file__).parent
LANES = np.arange(32)
# PTX's manual: lane 4g + t holds row or column g, from element 2t.
LINE, START = LANES // 4, LANES % 4 * 2


def registers(matrices, places):
    """Each warp's pairs of elements at these offsets from its lanes' own lines and elements."""
    pairs = [matrices[:, LINE + down, START + along + i] for down, along in places for i in (0, 1)]
    return np.stack(pairs, axis=-1)


def as_words(values):
    """The first two warps have halves, and the others bfloats."""
    halves = values[:2].astype(np.float16).view(np.uint16)
    bfloats = (values[2:].astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
    return np.ascontiguousarray(np.concatenate([halves, bfloats])).view(np.uint32)


def check(context, unit):
    queue = cl.CommandQueue(context)
    sources = [HERE / "matrix_units.cl", HERE.parents[1] / "lib/device/matrix_units.cl"]
    program = cl.Program(context, "".join(path.read_text() for path in sources))
    random = np.random.default_rng(1)
    a, b = random.integers(-9, 9, (4, 16, 16)), random.integers(-9, 9, (4, 8, 16))
    operands = [registers(a, [(0, 0), (8, 0), (0, 8), (8, 8)]), registers(b, [(0, 0), (0, 8)])]
    words = np.zeros((4, 32, 10), np.uint32)
    words[..., :6] = as_words(np.concatenate(operands, axis=-1).copy())
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    buffer = cl.Buffer(context, flags, hostbuf=words)
    program.build(f"-w -D{unit}").try_matrix_units(queue, (64,), (64,), buffer)
    cl.enqueue_copy(queue, words, buffer)
    want = registers(a @ b.transpose(0, 2, 1), [(0, 0), (8, 0)])
    np.testing.assert_array_equal(words.view(np.float32)[..., 6:], want, unit)


def main():
    context = cl.Context(cl.get_platforms()[0].get_devices())
    for unit in sys.argv[1:]:
        check(context, unit)


if __name__ == "__main__":
    main()
