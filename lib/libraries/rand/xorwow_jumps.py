#!/usr/bin/env python3
"""Prints include/cocl/detail/xorwow_jumps.h.

Polynomials over GF(2) are integers, with x^i as bit i. The characteristic polynomial of the
xorshift step is the first linear relation among a state and its successors.
"""

WORDS = 5
DEGREE = 32 * WORDS
SCALES = 67 + 64  # a subsequence is 2^67 steps, and there are 2^64 of them
MASK = 0xFFFFFFFF

HEADER = """\
// Jumps of XORWOW's xorshift part. lib/libraries/rand/xorwow_jumps.py prints this file.
#pragma once

#include "../host_defines.h"

// 32 coefficients of x^(2^scale) modulo the characteristic polynomial, the lowest first.
__COCL_HOST_DEVICE unsigned cocl_xorwow_jump(int scale, int word) {{
    static const unsigned powers[{scales}][{words}] = {{
{rows}
    }};
    return powers[scale][word];
}}"""


def step(state: int) -> int:
    first, last = state & MASK, state >> (DEGREE - 32)
    mixed = first ^ first >> 2
    return state >> 32 | ((last ^ last << 4 ^ mixed ^ mixed << 1) & MASK) << (DEGREE - 32)


def characteristic_polynomial() -> int:
    basis: dict[int, tuple[int, int]] = {}
    state, power = 1, 1
    while True:
        rest, relation = state, power
        while rest.bit_length() in basis:
            known, its_relation = basis[rest.bit_length()]
            rest, relation = rest ^ known, relation ^ its_relation
        if rest == 0:
            return relation
        basis[rest.bit_length()] = rest, relation
        state, power = step(state), power << 1


def square(polynomial: int, modulus: int) -> int:
    result = sum((polynomial >> i & 1) << 2 * i for i in range(DEGREE))
    while result.bit_length() > DEGREE:
        result ^= modulus << (result.bit_length() - 1 - DEGREE)
    return result


def main() -> None:
    modulus = characteristic_polynomial()
    assert modulus.bit_length() == DEGREE + 1
    power, rows = 0b10, []
    for _ in range(SCALES):
        words = ", ".join(f"0x{power >> 32 * i & MASK:08x}" for i in range(WORDS))
        rows.append(f"        {{{words}}},")
        power = square(power, modulus)
    print(HEADER.format(scales=SCALES, words=WORDS, rows="\n".join(rows)))


if __name__ == "__main__":
    main()
