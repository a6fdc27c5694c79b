"""The scalar types of generated kernels, and random structs and unions made of them."""

from dataclasses import dataclass

from generator import Generator, Lines, braced

BITS = {f"{sign}{bits}": bits for bits in (8, 16, 32, 64, 128) for sign in "iu"}
FLOATS = {"float": "u32", "double": "u64"}  # and the integer of the same size
SCALARS = (*BITS, *FLOATS, "bool", "i32", "u32", "u64", "float")


@dataclass(frozen=True)
class Member:
    """A scalar, or an array of them, at some depth in a struct."""

    path: str  # with {} for the array's index
    type: str
    length: int = 1
    addressable: bool = True  # not a bit-field, nor packed, nor an alias of another type
    is_view: bool = False  # of a union's bytes, which another member fills and hashes

    def elements(self) -> list[str]:
        return [self.path.format(index) for index in range(self.length)]


class Record:
    """The declaration of `struct Record`, and its members."""

    def __init__(self, generator: Generator) -> None:
        self.generator = generator
        self.members: list[Member] = []
        parts = (self.field, self.field, self.field, self.union, self.bit_fields, self.nested)
        body = [line for _ in range(generator.between(2, 4)) for line in generator.pick(*parts)("")]
        self.lines = braced(f"struct {generator.pick('', '', 'alignas(16) ')}Record", body, "};")

    def field(self, prefix: str, addressable: bool = True) -> Lines:
        name, kind = self.generator.name("field"), self.generator.pick(*SCALARS)
        length = self.generator.pick(1, 1, 1, 2, 3) if "128" not in kind else 1
        index = "[{}]" if length > 1 else ""
        self.members.append(Member(prefix + name + index, kind, length, addressable))
        return [f"{kind} {name}{index.format(length)};"]

    def nested(self, prefix: str) -> Lines:
        name, packed = self.generator.name("inner"), self.generator.chance(0.4)
        body = [line for _ in range(2) for line in self.field(f"{prefix}{name}.", not packed)]
        return braced("struct __attribute__((packed))" if packed else "struct", body, f"}} {name};")

    def bit_fields(self, prefix: str) -> Lines:
        lines = []
        for _ in range(self.generator.between(1, 3)):
            name, kind = (
                self.generator.name("bits"),
                self.generator.pick("u8", "i32", "u32", "i64"),
            )
            self.members.append(Member(prefix + name, kind, addressable=False))
            lines.append(f"{kind} {name} : {self.generator.between(1, BITS[kind] - 1)};")
        return lines

    def union(self, prefix: str) -> Lines:
        name, body = self.generator.name("views"), []
        for kind in ("u64", *self.generator.random.sample(["u8", "i16", "i32", "float"], 2)):
            length = 64 // BITS.get(kind, 32)
            path = f"{prefix}{name}.as_{kind}[{{}}]"
            self.members.append(Member(path, kind, length, kind == "u8", is_view=kind != "u64"))
            body.append(f"{kind} as_{kind}[{length}];")
        return braced("union", body, f"}} {name};")

    def elements(self) -> list[tuple[str, str]]:
        """The path and type of scalars that cover the struct once."""
        whole = (member for member in self.members if not member.is_view)
        return [(path, member.type) for member in whole for path in member.elements()]
