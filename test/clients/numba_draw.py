"""A plugin for pytest that runs a random draw of Numba's own CUDA tests: --draw COUNT --seed N.

It first leaves out the tests that read NVIDIA's code as text or binary, and those for several GPUs.
The rest are shuffled, so a run that is cut short is still a fair draw.
"""

import inspect
import random
import re
from collections.abc import Iterator
from typing import Any

import pytest
from loaded import assert_ours

READS_CODE = re.compile(
    r"inspect_(asm|sass|lto_ptx)|assertFileCheckAsm|get_asm_str|compile_(ptx|ir|all)|cuda\.compile\("
    r"|\.ptx\b|multigpu"
)


def pytest_addoption(parser: Any) -> None:
    parser.addoption("--draw", type=int, default=600, help="how many tests to run")
    parser.addoption("--seed", type=int, default=1)


def source_of(test: Any) -> str:
    """A test's name and text, with that of the methods which it calls."""
    text = test.nodeid
    waiting, seen = [test.function], set()
    while waiting:
        try:
            source = inspect.getsource(waiting.pop())
        except (OSError, TypeError):
            continue
        text += source
        names = set(re.findall(r"self\.(\w+)\(", source)) - seen
        seen |= names
        waiting += [getattr(test.cls, name, None) for name in names]
    return text


def pytest_collection_modifyitems(config: Any, items: list[Any]) -> None:
    tests = sorted(items, key=lambda test: test.nodeid)
    random.Random(config.getoption("seed")).shuffle(tests)
    drawn: list[Any] = []
    for test in tests:
        if len(drawn) < config.getoption("draw") and not READS_CODE.search(source_of(test)):
            drawn.append(test)
    items[:] = drawn


@pytest.fixture(scope="session", autouse=True)
def initialize_from_pytest_config() -> Iterator[None]:
    """Numba's tests ask for a fixture of this name, which its wheel lacks."""
    from numba import cuda

    cuda.current_context()
    yield
    assert_ours("libcocl")
