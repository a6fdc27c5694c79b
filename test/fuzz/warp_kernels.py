"""Random kernels that synchronise, and are well defined under CUDA's rules.

Every place in a kernel has a level, which says who reaches it together, and a mask, which names the
lanes that will either reach it or exit. Barriers stand only at the block's level. A branch on a
value that differs between lanes splits the mask. Each value has a level too: `u` is the same across
the block, `w` across a warp, and `a`, `b` and `c` differ between lanes.

A kernel's style is the deepest level at which it synchronises or returns, so that some kernels suit
each form.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from math import prod

from generator import SIGNATURE, Generator, Lines, braced


class Level(IntEnum):
    BLOCK = 0
    WARP = 1
    LANE = 2


BLOCKS = (
    *((32,), (64,), (96,), (128,), (256,), (8, 8), (16, 6), (32, 3), (4, 4, 4), (2, 16, 3)),
    *((1,), (7,), (33,), (50,), (100,), (5, 7), (12, 9), (3, 5, 4)),
)
GRIDS = ((1,), (2,), (3,), (2, 2))
FIXED_MASKS = (0xFFFF, 0xFFFF0000, 0xFF, 0x55555555, 1)
SHUFFLES = {"index": "", "up": "_up", "down": "_down", "xor": "_xor"}
VALUES = (
    (Level.BLOCK, "u"),
    (Level.BLOCK, "block_rank()"),
    (Level.WARP, "w"),
    (Level.WARP, "(t / 32)"),
    *((Level.LANE, name) for name in ("a", "b", "c", "t", "lane", "threadIdx.x")),
)
STATE = "in, exchange, total, t, lane, u, w, a, b, c"
STATE_PARAMETERS = (
    "const u32 *in, u32 *exchange, u64 *total, u32 t, u32 lane, u32 u, u32 w, u32 a, u32 b, u32 c"
)
RESULT = "mix(mix(mix(mix(a, b), c), u), w)"


@dataclass(frozen=True)
class Place:
    level: Level = Level.BLOCK
    mask: str = "FULL"
    quiet: bool = False  # no synchronisation here, so any jump is safe
    depth: int = 0
    values: tuple[tuple[Level, str], ...] = VALUES
    loop: "Place | None" = None  # the body of the innermost loop
    in_function: bool = False


class WarpKernel(Generator):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.style = self.pick(Level.BLOCK, Level.WARP, Level.LANE, Level.LANE)
        self.grid, self.block = self.pick(*GRIDS), self.pick(*BLOCKS)
        self.lanes_exit = self.style == Level.LANE and self.chance(0.6)
        # Shared memory must be cleared first, and not every kernel should open with a barrier.
        self.tiles = self.pick(("exchange",), ("tile", "exchange"), ("tile",))
        self.functions: Lines = []
        self.budget = self.between(6, 18)

    def lines(self) -> Lines:
        body = [
            "u32 t = thread_rank(), lane = t % 32, u = seed + block_rank(), w = u * 5 + t / 32;",
            "u32 a = in[grid_rank()], b = t * 0x9e3779b9u, c = extra.in[t];",
            "u32 *exchange = (u32 *)scratch + block_rank() * block_size();",
            "u64 *total = out + grid_size();",
        ]
        if "tile" in self.tiles:
            body += ["tile[t] = 0; __syncthreads();"]
        while self.budget > 0:
            body += self.statement(Place())
        body.append(f"out[grid_rank()] = {RESULT};")
        shared = "__shared__ u32 tile[MOST_THREADS], warp_tile[MOST_THREADS], counter;"
        return [shared, *self.functions, *braced(SIGNATURE, body)]

    def value(self, place: Place, level: Level, depth: int = 2) -> str:
        """An expression that is the same for all threads that are together at `level`."""
        if depth == 0 or self.chance(0.25):
            return self.weighted(
                [(1 + 3 * (of == level), name) for of, name in place.values if of <= level]
            )
        left, right = (self.value(place, level, depth - 1), self.value(place, level, depth - 1))
        return self.pick(
            f"({left} {self.pick('+', '-', '^')} {right})",
            f"({left} * {self.between(1, 1 << 30) * 2 + 1}u + {right})",
            f"({left} >> {self.between(1, 9)})",
            f"in[{left} % INPUTS]",
        )

    def condition(self, place: Place, level: Level) -> str:
        value = self.value(place, level, 1)
        options = [
            f"{value} % {self.between(2, 5)} {self.pick('==', '!=')} 0",
            f"({value} & 6) != 2",
        ]
        if level == Level.WARP:
            options += [f"t < {32 * self.between(1, 3)}", f"t / 32 == {self.between(0, 2)}"]
        if level == Level.LANE:
            options += [f"t < {self.between(1, 70)}", f"lane >= {self.between(1, 31)}"]
        return self.pick(*options)

    def split_level(self) -> Level:
        return self.pick(Level.BLOCK, self.style, self.style, *Level)

    def inside(self, place: Place, level: Level) -> Place:
        """The place under a condition of this level, before its mask is split."""
        quiet = place.quiet or level > self.style or (level == Level.LANE and self.chance(0.1))
        return replace(place, level=max(place.level, level), quiet=quiet, depth=place.depth + 1)

    def body(self, place: Place) -> Lines:
        return [line for _ in range(self.between(1, 3)) for line in self.statement(place)]

    def statement(self, place: Place) -> Lines:
        self.budget -= 1
        nests = self.budget > 0 and place.depth < 4
        meets = not place.quiet
        whole_block = meets and place.level == Level.BLOCK
        options = [
            (2, self.assignment),
            (0.4, self.atomic),
            (4 * nests, self.branch),
            (2.5 * nests, self.loop),
            (0.7 * nests, self.switch),
            (0.8 * nests, self.call),
            (0.9 * (not place.in_function and place.level <= self.style), self.early_return),
            (2 * self.may_jump(place), self.jump),
            (3 * meets, self.shuffle),
            (2.5 * meets, self.collective),
            (0.8 * meets, self.warp_exchange),
            (2 * whole_block, self.block_exchange),
            (1.2 * whole_block, self.barrier),
        ]
        return self.weighted(options)(place)

    def update(self, place: Place, level: Level, value: str) -> str:
        """Mixes a value of `level` into a variable, which keeps its own level."""
        level = max(level, place.level, self.pick(level, Level.LANE))
        target = ("u", "w", self.pick("a", "b", "c"))[level]
        return f"{target} = {target} * {self.between(1, 99) * 2 + 1} + {value};"

    def assignment(self, place: Place) -> Lines:
        level = self.pick(*Level)
        return [self.update(place, level, self.value(place, level))]

    def atomic(self, place: Place) -> Lines:
        return [f"atomicAdd(total, (u64){self.value(place, Level.LANE)});"]

    def branch(self, place: Place) -> Lines:
        level = self.split_level()
        condition, lines = self.condition(place, level), []
        taken = other = self.inside(place, level)
        if level == Level.LANE and not taken.quiet:
            if self.chance(0.3):
                lanes = f"{self.pick(*FIXED_MASKS, self.random.getrandbits(32)):#x}u"
                condition = f"{lanes} >> lane & 1"
            else:
                lanes = self.name("lanes")
                lines = [f"u32 {lanes} = __ballot_sync({place.mask}, {condition});"]
            taken = replace(taken, mask=f"({place.mask} & {lanes})")
            other = replace(other, mask=f"({place.mask} & ~{lanes})")
        lines += braced(f"if ({condition})", self.body(taken))
        return lines + (braced("else", self.body(other)) if self.chance(0.5) else [])

    def switch(self, place: Place) -> Lines:
        level, key = self.split_level(), self.name("key")
        inner = replace(self.inside(place, level), loop=None)
        lines = [f"u32 {key} = {self.value(place, level)} % 4;"]
        splits = level == Level.LANE and not inner.quiet
        if splits:
            lines.append(f"u32 {key}_lanes = __match_any_sync({place.mask}, {key});")
            inner = replace(inner, mask=f"{key}_lanes")
        cases = []
        for label in ("case 0:", "case 2:", "default:"):
            falls_through = not splits and self.chance(0.25)
            cases += braced(label, self.body(inner) + ([] if falls_through else ["break;"]))
        return lines + braced(f"switch ({key})", cases)

    def loop(self, place: Place) -> Lines:
        level, counter = self.split_level(), self.name("turn")
        limit = f"{counter}_limit"
        inner = self.inside(place, level)
        inner = replace(inner, values=(*place.values, (inner.level, counter)))
        turns = self.pick(
            f"{self.value(place, level)} % 4", f"{self.value(place, level)} % 3 + 1", "3"
        )
        lines = [f"u32 {limit} = {turns};"]
        if inner.level < Level.LANE or inner.quiet:
            body = self.body(replace(inner, loop=inner))
            return lines + braced(
                f"for (u32 {counter} = 0; {counter} < {limit}; {counter}++)", body
            )

        # The mask shrinks as lanes leave.
        mask = f"{counter}_lanes"
        inner = replace(inner, mask=mask)
        body = self.leave_together(mask, f"{counter} >= {limit}") + self.body(
            replace(inner, loop=inner)
        )
        return lines + braced(f"for (u32 {counter} = 0, {mask} = {place.mask};; {counter}++)", body)

    def leave_together(self, mask: str, condition: str) -> Lines:
        return [f"{mask} = __ballot_sync({mask}, !({condition})); if ({condition}) break;"]

    def may_jump(self, place: Place) -> bool:
        """Whether a jump from here leaves no one waiting in the loop's body."""
        loop = place.loop
        return loop is not None and (
            loop.quiet or (place.level, place.mask, place.quiet) == (loop.level, loop.mask, False)
        )

    def jump(self, place: Place) -> Lines:
        assert place.loop is not None
        condition = self.condition(place, place.loop.level)
        if place.loop.level == Level.LANE and not place.loop.quiet:
            return self.leave_together(place.mask, condition)
        return [f"if ({condition}) {self.pick('break', 'continue')};"]

    def early_return(self, place: Place) -> Lines:
        deepest = Level.LANE if self.lanes_exit else min(self.style, Level.WARP)
        if place.level > deepest:
            return self.assignment(place)
        level = self.pick(deepest, deepest, min(deepest, Level.WARP))
        condition = f"{self.condition(place, level)} && {self.value(place, level)} % 3 == 0"
        if level > Level.BLOCK and self.chance(0.3):
            condition = (
                f"t >= {32 * self.between(1, 3) - (level == Level.LANE) * self.between(0, 20)}"
            )
        return [f"if ({condition}) {{ out[grid_rank()] = ~{RESULT}; return; }}"]

    def call(self, place: Place) -> Lines:
        name = self.name("function")
        inner = Place(place.level, "mask", place.quiet, place.depth + 1, in_function=True)
        body = [*self.body(inner), f"return (u32){RESULT};"]
        self.functions += braced(
            f"{self.function_prefix()} u32 {name}(u32 mask, {STATE_PARAMETERS})", body
        )
        return [self.update(place, Level.LANE, f"{name}({place.mask}, {STATE})")]

    def if_present(self, place: Place, source: str, value: str) -> str:
        """`value` if the lane `source` is here, since CUDA leaves a read of any other undefined."""
        if place.level < Level.LANE and not self.lanes_exit and prod(self.block) % 32 == 0:
            return value
        return f"(__ballot_sync({place.mask}, 1) >> {source} & 1 ? {value} : 0)"

    def shuffle(self, place: Place) -> Lines:
        kind, width = self.pick(*SHUFFLES), self.pick(32, 32, 32, 16, 8, 4, 2, 1)
        operand = self.pick(
            "0",
            "1",
            "2",
            "16",
            str(self.between(0, 31)),
            f"{self.value(place, Level.LANE, 1)} % 32",
        )
        value = self.value(place, Level.LANE, 1)
        sent, back = self.weighted(
            [
                (5, (value, "{0}")),
                (1, (f"(u64){value} * 0x100000003ull", "(u32)({0} >> 20)")),
                (1, (f"(float)({value} % 4096)", "bits_as<u32>({0})")),
                (1, (f"(double){value}", "(u32)(bits_as<u64>({0}) >> 24)")),
            ]
        )
        got = self.name("got")
        received = self.if_present(
            place, f"source_{kind}(lane, {operand}, {width})", back.format(got)
        )
        level = Level.WARP if (kind, operand, width) == ("index", "0", 32) else Level.LANE
        call = f"__shfl{SHUFFLES[kind]}_sync({place.mask}, {sent}, {operand}, {width})"
        return [f"{{ auto {got} = {call}; {self.update(place, level, received)} }}"]

    def collective(self, place: Place) -> Lines:
        value, same = self.value(place, Level.LANE), self.name("same")
        if self.chance(0.06):
            key = self.value(place, self.pick(*Level))
            call = f"__match_all_sync({place.mask}, {key} % 2, &{same});"
            return [f"int {same}; {call} {self.update(place, Level.WARP, f'(u32){same}')}"]
        options = [
            (4, (self.pick("ballot", "ballot", "any", "all"), self.condition(place, Level.LANE))),
            (2, (f"reduce_{self.pick('add', 'min', 'max', 'and', 'or', 'xor')}", value)),
            (1, (f"reduce_{self.pick('add', 'min', 'max')}", f"(int){value}")),
            (1, ("match_any", self.pick(f"{value} % 3", f"(u64)({value} % 3) << 40"))),
        ]
        operation, operand = self.weighted(options)
        level = Level.LANE if operation == "match_any" else Level.WARP
        return [self.update(place, level, f"(u32)__{operation}_sync({place.mask}, {operand})")]

    def exchange(self, place: Place, tile: str, wait: str, level: Level, read: str) -> Lines:
        write = f"{tile}[t] = {self.value(place, Level.LANE)};"
        return [f"{write} {wait} {self.update(place, level, read)} {wait}"]

    def warp_exchange(self, place: Place) -> Lines:
        source = f"(lane + {self.between(1, 31)}) % 32"
        read = self.if_present(place, source, f"warp_tile[t - lane + {source}]")
        return self.exchange(place, "warp_tile", f"__syncwarp({place.mask});", Level.LANE, read)

    def block_exchange(self, place: Place) -> Lines:
        tile, level = self.pick(*self.tiles), self.pick(Level.BLOCK, Level.LANE, Level.LANE)
        read = f"{tile}[{self.value(place, level)} % block_size()]"
        return self.exchange(place, tile, "__syncthreads();", level, read)

    def barrier(self, place: Place) -> Lines:
        if self.chance(0.25):
            add = f"atomicAdd(&counter, {self.value(place, Level.LANE)});"
            steps = ("counter = 0;", add, self.update(place, Level.BLOCK, "counter"), "")
            return [" __syncthreads(); ".join(steps).strip()]
        kind, vote = self.pick("count", "and", "or"), self.condition(place, Level.LANE)
        return [self.update(place, Level.BLOCK, f"(u32)__syncthreads_{kind}({vote})")]
