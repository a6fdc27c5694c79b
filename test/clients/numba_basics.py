"""Checks the parts of Numba that need more of cocl than plain IR, and its error messages."""

import inspect
from typing import Any

import numpy as np
import pytest
from loaded import assert_ours
from numba import cuda


def reverse(values: Any, out: Any) -> None:
    shared = cuda.shared.array(0, np.int32)
    i = cuda.grid(1)
    shared[cuda.threadIdx.x] = shared.size
    values[i] = i
    cuda.cg.this_grid().sync()
    out[i] = 100 * values[values.size - 1 - i] + shared[0]


values, out = cuda.device_array(16, np.int32), cuda.device_array(16, np.int32)
cuda.jit(reverse)[2, 8, 0, 48](values, out)
np.testing.assert_array_equal(out.copy_to_host(), 100 * np.arange(16)[::-1] + 12)


def halve(x: int) -> int:
    return x // 2


halve_on_device = cuda.jit(halve, debug=True, opt=False)


def checked(out: Any, x: int) -> None:
    if x % 2:
        raise ValueError("odd")
    out[0] = halve_on_device(x)


kernel = cuda.jit(checked, debug=True, opt=False)
kernel[1, 1](out, 14)
assert out[0] == 7
with pytest.raises(ValueError, match="odd"):
    kernel[1, 1](out, 15)

missing = cuda.declare_device("missing", "int32()")


def calls_missing(out: Any) -> None:
    out[0] = missing()


line = inspect.getsourcelines(calls_missing)[1] + 1
with pytest.raises(Exception, match=rf"numba_basics.py:{line}:.*undefined reference.*missing"):
    cuda.jit(calls_missing, lineinfo=True)[1, 1](out)

assert_ours("libcocl", "libcocl-nvvm", "libcocl-jitlink")
print("PASS")
