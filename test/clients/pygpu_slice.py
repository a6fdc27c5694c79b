"""Runs a few of pygpu's own tests. Each checks a result that only a kernel can give."""

import importlib.util
import os
import sys

from loaded import assert_ours

TESTS = {
    "basic": ["tril"],
    "blas": ["dot", "ger"],
    "elemwise": ["elemwise_f16", "infinity"],
    "reduction": ["reduction_0d"],
}

if not all(importlib.util.find_spec(name) for name in ("pygpu", "pytest", "scipy")):
    print("skipped: this needs python3-pygpu, python3-pytest and python3-scipy")
    sys.exit(77)

os.environ["DEVICE"] = "cuda0"
for module, names in TESTS.items():
    for name in names:
        print(name, flush=True)
        getattr(importlib.import_module("pygpu.tests.test_" + module), "test_" + name)()
assert_ours("libcocl", "libcocl-blas", "libcocl-rtc")
print("PASS")
