"""Random kernels of float arithmetic on tiny numbers, for devices that flush denormals.

There cocl tests a few values and, if they are large enough, lets the device do a run of operations
(lib/ir2cl/denormals). So each thread's numbers cluster round one of the exponents that those tests
look for, and differ in their last bits, so that sums cancel. Some kernels are long enough to have
their careful code interpreted.
"""

from generator import SIGNATURE, Generator, Lines, braced

THREADS, BLOCKS, NUMBERS = 128, 4, 32
EXPONENTS = (0, 0, 0, -1, 1, -2, -6, -7, -22, -23, -24, -30, -46, -47, -62, -77, -78, -86, -101)
RARE_EXPONENTS = (-102, -103, -125, -126, -127, -149, 24, 64, 100)
FRACTIONS = ("1", "1", "1.8", "1.000002", "1.fffffe")
ARITHMETIC = [
    (4, "({} + {})"),
    (5, "({} - {})"),
    (4, "({} * {})"),
    (4, "fmaf({}, {}, {})"),
    (0.7, "(-{})"),
]
OTHERS = [
    (0.5, "fabsf({})"),
    (0.5, "ordered_min({}, {})"),
    (0.5, "ordered_max({}, {})"),
    (0.4, "sqrtf(fabsf({}))"),
    (0.4, "({} / {})"),
]


class FloatKernel(Generator):
    grid, block = (BLOCKS,), (THREADS,)

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.variables = [self.name("x") for _ in range(self.between(2, 5))]
        self.recent: list[str] = []
        self.is_long = self.chance(0.2)

    def constant(self) -> str:
        exponent = self.pick(*(RARE_EXPONENTS if self.chance(0.15) else EXPONENTS))
        return f"({self.pick('', '-')}0x{self.pick(*FRACTIONS)}p{exponent}f)"

    def load(self, index: str) -> str:
        return f"numbers[({index} + {self.between(0, NUMBERS - 1)}) % {NUMBERS}]"

    def leaf(self, index: str) -> str:
        return self.weighted(
            [
                (6, self.load(index)),
                (2, self.pick(*self.variables)),
                (3 if self.recent else 0, self.pick(*self.recent[-3:] or [""])),
                (2, self.constant()),
                (0.3, f"(float)(i32)({index} + t % 3 - 1)"),
            ]
        )

    def comparison(self, index: str, depth: int) -> str:
        other = "0.0f" if self.chance(0.3) else self.expression(index, depth)
        return f"{self.expression(index, depth)} {self.pick('<', '<=', '==', '!=', '>')} {other}"

    def expression(self, index: str, depth: int) -> str:
        if not depth or self.chance(0.15):
            return self.leaf(index)
        pattern = self.weighted(ARITHMETIC if self.is_long else ARITHMETIC + OTHERS)
        if self.chance(0.02 if self.is_long else 0.05):
            pattern = f"({self.comparison(index, depth - 1)} ? {{}} : {{}})"
        return pattern.format(*(self.expression(index, depth - 1) for _ in range(3)))

    def assignment(self, index: str) -> str:
        variable, depth = self.pick(*self.variables), self.between(0, 2)
        a, b = self.expression(index, depth), self.expression(index, depth)
        if self.chance(0.3):
            self.recent.append(self.name("y"))
            return f"float {self.recent[-1]} = {a} {self.pick(*'+-*')} {b};"
        return self.pick(
            f"{variable} {'-=' if self.is_long else '='} {a};",  # A long one must keep its work.
            f"{variable} {self.pick(*'++-*')}= {a};",
            f"{variable} += {a} * {b};",
            f"{variable} = fmaf({a}, {b}, {variable});",
        )

    def statements(self, index: str, count: int, depth: int) -> Lines:
        lines: Lines = []
        known = len(self.recent)
        for _ in range(count):
            kind = self.weighted([(6, "set"), (1.5, "show"), (2 * depth, "loop"), (depth / 2, "if")])
            if kind == "set":
                lines.append(self.assignment(index))
            elif kind == "show":
                lines.append(f"hash = mix(hash, float_bits({self.pick(*self.variables)}));")
            elif kind == "if":
                opening = f"if ({self.comparison(index, 1)})"
                lines += braced(opening, self.statements(index, self.between(1, 2), depth - 1))
            else:
                turn = self.name("i")
                opening = f"for (u32 {turn} = 0; {turn} < extra.tag - t % 7; {turn}++)"
                lines += braced(opening, self.statements(turn, self.between(1, 3), depth - 1))
        lines += [f"hash = mix(hash, float_bits({name}));" for name in self.recent[known:][-1:]]
        del self.recent[known:]
        return lines

    def lines(self) -> Lines:
        start = [
            "u32 t = grid_rank();",
            "u64 hash = 0;",
            "float zero = extra.tag - 7;",  # Mesa before 26 takes x * 0.0f to be +0.
            "float *numbers = (float *)(scratch + t * SCRATCH_BYTES);",
            f"fill_with_tiny(numbers, {NUMBERS}, mix(in[t], seed));",
            *(f"float {name} = {self.pick('zero', self.load('0'))};" for name in self.variables),
        ]
        count, depth = (45, 0) if self.is_long else (self.between(1, 3), 2)
        between = ["if (t % 61 == 60) return;", "__syncthreads();"] if self.chance(0.3) else []
        body = [*self.statements("0", count, depth), *between, *self.statements("0", count, depth)]
        end = [f"hash = mix(hash, float_bits({name}));" for name in self.variables]
        return braced(SIGNATURE, [*start, *body, *end, "out[t] = hash;"])
