"""Proves whose libraries a client is running on. Old Theano imports this under Python 2."""

import os
import re


def assert_ours(*names):
    """Checks that these libraries of cocl's are in the process, and that none of NVIDIA's is."""
    with open("/proc/self/maps") as maps:
        files = [os.path.basename(line.split()[-1]) for line in maps]
    for name in names:
        assert any(file.startswith(name + ".so") for file in files), name + " is not loaded"
    # NVIDIA's OpenCL driver loads its own libcuda.
    for file in files:
        assert not re.match(r"lib(cudart|cublas|curand|cufft|nvrtc)\b", file), file + " is loaded"
