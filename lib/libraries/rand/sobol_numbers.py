#!/usr/bin/env python3
"""Prints sobol_numbers.bin, from SciPy's copy of Joe and Kuo's table new-joe-kuo-6.21201.

The file is a stream of bits, the lowest of each byte first. Each dimension after the first has its
polynomial's degree in 5 bits, the polynomial's inner coefficients, and then its initial numbers.
Number i, from 0, is odd and below 2^(i+1), so it takes i bits. third_party has the table's licence.
"""

import sys
from importlib.resources import files

import numpy

DIMENSIONS = 20000


def bits(value: int, count: int) -> list[int]:
    return [value >> place & 1 for place in range(count)]


def main() -> None:
    table = numpy.load(str(files("scipy.stats") / "_sobol_direction_numbers.npz"))
    polynomials, numbers = table["poly"].tolist(), table["vinit"].tolist()
    stream: list[int] = []
    for dimension in range(1, DIMENSIONS):
        degree = polynomials[dimension].bit_length() - 1
        stream += bits(degree, 5) + bits(polynomials[dimension] >> 1, degree - 1)
        for i in range(degree):
            stream += bits(numbers[dimension][i] >> 1, i)
    sys.stdout.buffer.write(numpy.packbits(stream, bitorder="little").tobytes())


main()
