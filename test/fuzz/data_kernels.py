"""Random kernels whose threads work alone: arithmetic of every width, structs, unions, calls, and
pointers whose address space is known only at run time.

Expressions have no side effects and no undefined cases. Each thread owns a Record in private,
shared and global memory and in a device variable, and points `p` and `q` at any of them. It ends by
hashing all that it could have written.
"""

from dataclasses import dataclass, replace

from data_types import BITS, FLOATS, SCALARS, Member, Record
from generator import SIGNATURE, Generator, Lines, braced

THREADS, BLOCKS = 16, 2
RECORDS = ("local", "shared[t]", "*in_global", "variable[grid_rank()]")
EDGES = (0, 1, 2, 3, 7, 0x7F, 0x80, 0xFF, 0x7FFF, 1 << 31, (1 << 32) - 1, 1 << 63, (1 << 64) - 1)


@dataclass(frozen=True)
class Scope:
    variables: tuple[tuple[str, str], ...]  # name and type
    records: tuple[str, ...]  # what `p` and `q` may be pointed at
    counters: tuple[str, ...] = ()
    depth: int = 0
    in_loop: bool = False
    in_kernel: bool = False


def converted(value: str, source: str, target: str) -> str:
    if source == target:
        return value
    if target in FLOATS:
        # Half of u128's range is too large for a float.
        return f"tame(({target})({value}{' / 2' if source == 'u128' else ''}))"
    if source in FLOATS and target != "bool":
        return f"truncated<{target}>({value})"
    return f"({target})({value})"


def hashed(value: str, kind: str) -> str:
    if kind in FLOATS:
        value = f"bits_as<{FLOATS[kind]}>({value})"
    if "128" in kind:
        value = f"mix((u64){value}, (u64)({value} >> 64))"
    return f"hash = mix(hash, (u64){value});"


class DataKernel(Generator):
    grid, block = (BLOCKS,), (THREADS,)

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.record = Record(self)
        self.functions: Lines = []
        self.budget = self.between(8, 20)

    def lines(self) -> Lines:
        elements = self.record.elements()
        fill = [
            f"r.{path} = {converted('(i64)(seed = mix(seed, 1)) >> 9', 'i64', kind)};"
            for path, kind in elements
        ]
        fold = [hashed(f"r.{path}", kind) for path, kind in elements]
        constants = ", ".join(str(self.between(-999, 999)) for _ in range(4))
        declarations = [
            *self.record.lines,
            'static_assert(sizeof(Record) + 16 <= SCRATCH_BYTES, "a thread\'s scratch holds one");',
            f"__shared__ Record shared[{THREADS}];",
            f"__shared__ Record *shared_slots[{THREADS}];",
            f"__device__ Record variable[{THREADS * BLOCKS}];",
            f"__constant__ i32 constants[4] = {{{constants}}};",
            *braced(f"{self.function_prefix()} void fill(Record &r, u64 seed)", fill),
            *braced(
                f"{self.function_prefix()} u64 fold(u64 hash, const Record &r)",
                [*fold, "return hash;"],
            ),
        ]
        body = self.kernel_body()
        return [*declarations, *self.functions, *braced(SIGNATURE, body)]

    def kernel_body(self) -> Lines:
        variables, declarations = self.declare(
            5, "mix(in[grid_rank() + {}], seed) * 0x2545f4914f6cdd1dull"
        )
        scope = Scope(variables, RECORDS, in_kernel=True)
        body = [
            "u32 t = thread_rank();",
            "Record **global_slot = (Record **)(scratch + grid_rank() * SCRATCH_BYTES);",
            "Record local, *in_global = (Record *)(global_slot + 2);",
            "Record *slots[2] = {&local, in_global};",
            *(f"fill({record}, in[grid_rank()] + {n}ull);" for n, record in enumerate(RECORDS)),
            f"Record *p = &{self.pick(*RECORDS)}, *q = &{self.pick(*RECORDS)};",
            "*global_slot = p; shared_slots[t] = q;",
            *declarations,
        ]
        while self.budget > 0:
            body += self.statement(scope)
        body += ["u64 hash = 0;", *(hashed(name, kind) for name, kind in variables)]
        body += [f"hash = fold(hash, {record});" for record in (*RECORDS, "*p", "*q")]
        return [*body, "out[grid_rank()] = hash;"]

    def declare(self, count: int, bits: str) -> tuple[tuple[tuple[str, str], ...], Lines]:
        """Variables of random types, made from the 64 `bits`."""
        variables = tuple((self.name("v"), self.pick(*SCALARS)) for _ in range(count))
        lines = []
        for n, (name, kind) in enumerate(variables):
            value = f"(i64)({bits.format(n)}) >> {self.pick(0, 0, 30, 54)}"
            lines.append(f"{kind} {name} = {converted(value, 'i64', kind)};")
        return variables, lines

    def member(self, scope: Scope, member: Member) -> str:
        index = self.pick(
            str(self.between(0, member.length - 1)),
            f"{self.variable(scope, 'u32')} % {member.length}",
        )
        return f"({self.pick('*p', '*q', *scope.records)}).{member.path.format(index)}"

    def variable(self, scope: Scope, kind: str) -> str:
        name, source = self.pick(*scope.variables, *((name, "u32") for name in scope.counters))
        return converted(name, source, kind)

    def leaf(self, scope: Scope, kind: str) -> str:
        member, index = self.pick(*self.record.members), self.variable(scope, "u32")
        read = self.member(scope, member)
        read = f"tame({read})" if member.type in FLOATS else f"({member.type}){read}"
        constant = self.pick(self.pick(*EDGES), self.between(0, 99), self.random.getrandbits(64))
        return self.weighted(
            [
                (5, self.variable(scope, kind)),
                (4, converted(read, member.type, kind)),
                (2, converted(f"{constant:#x}ull", "u64", kind)),
                (0.4, converted(f"constants[{index} % 4]", "i32", kind)),
                (0.4 * scope.in_kernel, converted(f"extra.values[{index} % 5]", "i16", kind)),
                (0.4 * scope.in_kernel, converted(f"extra.in[{index} % 99]", "u32", kind)),
            ]
        )

    def value(self, scope: Scope, kind: str, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.1):
            return self.leaf(scope, kind)
        if kind == "bool":
            return self.condition(scope, depth)
        if self.chance(0.15):
            source = self.pick(*SCALARS)
            return converted(self.value(scope, source, depth), source, kind)
        a, b = self.value(scope, kind, depth - 1), self.value(scope, kind, depth - 1)
        if self.chance(0.15):
            return self.pick(
                f"({self.condition(scope, 1)} ? {a} : {b})", f"least({a}, {b})", f"most({a}, {b})"
            )
        return (
            self.float_operation(kind, a, b)
            if kind in FLOATS
            else self.integer_operation(kind, a, b)
        )

    def float_operation(self, kind: str, a: str, b: str) -> str:
        suffix = "f" if kind == "float" else ""
        result = self.pick(
            *(f"{a} {operator} {b}" for operator in "+-*/"),
            f"sqrt{suffix}({a})",
            f"{self.pick('floor', 'ceil', 'rint', 'trunc', 'fabs')}{suffix}({a})",
            f"fma{suffix}({a}, {b}, 1.0{suffix})",
            f"bits_as<{kind}>(bits_as<{FLOATS[kind]}>({a}) ^ {self.between(1, 1 << 24)}u)",
        )
        return f"tame({result})"

    def integer_operation(self, kind: str, a: str, b: str) -> str:
        bits = BITS[kind]
        # Arithmetic that may wrap is done in an unsigned type that C++ doesn't promote.
        wide, unsigned = f"(u{max(bits, 32)})", f"(u{bits})"
        count, turn = (
            self.pick(f"(u32){b} % {bits}", str(self.between(0, bits - 1))),
            self.between(1, bits - 1),
        )
        result = self.weighted(
            [
                (6, f"{wide}{a} {self.pick('+', '-', '*')} {wide}{b}"),
                (3, f"{a} {self.pick('&', '|', '^')} {b}"),
                (2, f"{self.pick('quotient', 'modulus')}({a}, {b})"),
                (1, f"{a} {self.pick('/', '%')} {self.between(2, 127)}"),
                (1.5, f"{wide}{a} << {count}"),
                (1.5, f"{a} >> {count}"),
                (1, f"{wide}{a} << {turn} | {unsigned}{self.pick(a, b)} >> {bits - turn}"),
                (1, f"{self.pick('~', '-')}{wide}{a}"),
                (0.5, f"{wide}{a} + {wide}{b} < {wide}{a} ? ~{wide}0 : {wide}{a} + {wide}{b}"),
                (0.7, self.pick(f"__popcll((u64){a})", f"__clzll((i64){a})", f"__ffs((int){a})")),
                (0.5, self.pick(f"__umulhi((u32){a}, (u32){b})", f"__mul64hi((i64){a}, (i64){b})")),
            ]
        )
        return f"({kind})({result})"

    def condition(self, scope: Scope, depth: int = 1) -> str:
        kind = self.pick(*SCALARS)
        a, b = self.value(scope, kind, depth - 1), self.value(scope, kind, depth - 1)
        comparison = f"({a} {self.pick('<', '<=', '>', '>=', '!=')} {b})"
        bit = f"(({self.leaf(scope, 'u32')} & {1 << self.between(0, 4)}) != 0)"
        both = f"({comparison} {self.pick('&&', '||', '!=')} {bit})"
        return self.pick(
            comparison, comparison, bit, bit, both, f"(p != &{self.pick('*q', *scope.records)})"
        )

    def pointer(self, scope: Scope) -> str:
        first, second = (f"&{self.pick('*p', '*q', *scope.records)}" for _ in range(2))
        chosen = f"({self.condition(scope)} ? {first} : {second})"
        return self.weighted(
            [
                (1, first),
                (3, chosen),
                (1, f"(Record *)((uintptr_t){chosen} + 5 - 5 * (uintptr_t)(constants[0] < 1000))"),
                (2 * scope.in_kernel, self.slot(scope)),
            ]
        )

    def slot(self, scope: Scope) -> str:
        return self.pick(
            "*global_slot", "shared_slots[t]", f"slots[{self.variable(scope, 'u32')} % 2]"
        )

    def body(self, scope: Scope) -> Lines:
        inner = replace(scope, depth=scope.depth + 1)
        return [line for _ in range(self.between(1, 3)) for line in self.statement(inner)]

    def statement(self, scope: Scope) -> Lines:
        self.budget -= 1
        nests = self.budget > 0 and scope.depth < 3
        options = [
            (4, self.assignment),
            (4, self.store),
            (2, self.move_pointer),
            (1, self.copy),
            (1, self.through_member_pointer),
            (1.5 * nests, self.branch),
            (1.5 * nests, self.loop),
            (0.4 * nests, self.jump_into_loop),
            (0.5 * nests, self.switch),
            (1.5 * nests, self.call),
            (1.5 * scope.in_loop, self.jump),
        ]
        return self.weighted(options)(scope)

    def assignment(self, scope: Scope) -> Lines:
        name, kind = self.pick(*scope.variables)
        return [f"{name} = {self.value(scope, kind)};"]

    def store(self, scope: Scope) -> Lines:
        member = self.pick(*self.record.members)
        return [f"{self.member(scope, member)} = {self.value(scope, member.type)};"]

    def move_pointer(self, scope: Scope) -> Lines:
        target = self.pick("p", "q", self.slot(scope) if scope.in_kernel else "p")
        return [f"{target} = {self.pointer(scope)};"]

    def copy(self, scope: Scope) -> Lines:
        other = self.pointer(scope)
        return [
            self.pick(
                f"*p = *{other};",
                f"{{ Record *from = {other}; if (from != q) memcpy(q, from, sizeof *q); }}",
                "{ Record spare = *p; *p = *q; *q = spare; }",
                f"if ({self.condition(scope)}) memset({other}, 0, sizeof(Record));",
            )
        ]

    def through_member_pointer(self, scope: Scope) -> Lines:
        member = self.pick(*self.record.members)
        if not member.addressable:
            return self.store(scope)
        same_type = [name for name, kind in scope.variables if kind == member.type]
        other = self.pick(self.member(scope, member), *same_type)
        address = f"{self.condition(scope)} ? &{self.member(scope, member)} : &{other}"
        return [
            f"{{ {member.type} *target = {address}; *target = {self.value(scope, member.type)}; }}"
        ]

    def branch(self, scope: Scope) -> Lines:
        lines = braced(f"if ({self.condition(scope, 2)})", self.body(scope))
        return lines + (braced("else", self.body(scope)) if self.chance(0.5) else [])

    def switch(self, scope: Scope) -> Lines:
        cases = []
        for label in ("case 0:", "case 1: case 4:", "default:"):
            cases += braced(label, self.body(scope) + self.pick([], ["break;"], ["break;"]))
        return braced(f"switch ({self.leaf(scope, 'u32')} % 5)", cases)

    def loop(self, scope: Scope) -> Lines:
        i = self.name("turn")
        turns = self.pick(f"{self.leaf(scope, 'u32')} % 5", str(self.between(2, 4)))
        body = self.body(replace(scope, counters=(*scope.counters, i), in_loop=True))
        return braced(f"for (u32 {i} = 0, {i}_limit = {turns}; {i} < {i}_limit; {i}++)", body)

    def jump_into_loop(self, scope: Scope) -> Lines:
        """A loop with two entries, which is irreducible."""
        i, inner = self.name("turn"), replace(scope, in_loop=False)
        halves = [*braced("", self.body(inner)), *braced(f"{i}_middle:", self.body(inner))]
        entry = f"u32 {i} = 0; if ({self.condition(scope)}) goto {i}_middle;"
        return braced("", [entry, *braced(f"for (; {i} < 3; {i}++)", halves)])

    def jump(self, scope: Scope) -> Lines:
        return [f"if ({self.condition(scope)}) {self.pick('break', 'continue')};"]

    def function(self, name: str, kind: str, depth: int, recursive: bool) -> None:
        variables, declarations = self.declare(2, "bits * {}5")
        scope = Scope(variables, ("*p", "*q"), depth=depth)
        # Its own copy is left out of what a function may point at, if the pointer is returned.
        scope = scope if kind == "Record *" else replace(scope, records=("copy",))
        body = declarations + self.body(scope)
        if recursive:
            body.append(
                f"if (turns > 0) {name}(q, p, *q, {self.value(scope, 'u64', 1)}, turns - 1);"
            )
            body += self.store(scope)
        results = {"Record *": self.pointer(scope), "Record": f"*{self.pointer(scope)}"}
        body.append(f"return {results.get(kind) or self.value(scope, kind)};")
        parameters = "Record *p, Record *q, Record copy, u64 bits, u32 turns"
        self.functions += braced(f"{self.function_prefix()} {kind} {name}({parameters})", body)

    def call(self, scope: Scope) -> Lines:
        variable = self.pick(*scope.variables)
        target, kind = self.pick(variable, variable, ("q", "Record *"), ("*p", "Record"))
        names = [self.name("function") for _ in range(2 if self.chance(0.15) else 1)]
        for name in names:
            self.function(
                name, kind, scope.depth + 1, recursive=scope.in_kernel and self.chance(0.1)
            )
        callee = (
            names[0] if len(names) == 1 else f"({self.condition(scope)} ? {names[0]} : {names[1]})"
        )
        arguments = f"{self.pointer(scope)}, q, *{self.pointer(scope)}, {self.leaf(scope, 'u64')}"
        return [f"{target} = {callee}({arguments}, {self.variable(scope, 'u32')} % 3);"]
