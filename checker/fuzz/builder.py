"""A function under construction, with one input in mind on which it is defined."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import TypeVar

from attrs import evolve, frozen

from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.shapes import element_of, row_major_strides, shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    F32,
    F64,
    I1,
    I32,
    I64,
    INDEX,
    FloatType,
    IntegerType,
    MemRefType,
    Shape,
    TensorType,
    Type,
    VectorType,
)

T = TypeVar("T")
Kind = type[TensorType] | type[MemRefType]
Step = Callable[["Builder"], object]

INTEGERS = (I1, IntegerType(8), IntegerType(16), I32, I64)
FLOATS = (FloatType("f16"), F32, F64)
_EXTENTS = (0, *[1] * 9, *[2] * 7, *[3] * 6, *[4] * 5, 5, 5, 6, 6, 8)
_RANKS = (0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4)
_SPECIAL_FLOATS = {
    "f16": ("0x7C00", "0xFC00", "0x7E00"),
    "bf16": ("0x7F80", "0xFF80", "0x7FC0"),
    "f32": ("0x7F800000", "0xFF800000", "0x7FC00000"),
    "f64": ("0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"),
}
_DEEPEST = 3
_ENOUGH_VALUES = 40


class DoesNotFit(Exception):
    """The step cannot be taken with the values that it drew."""


@frozen(eq=False)
class Known:
    """A value, with its `sizes` or its `number` on the input in mind.

    `capacity` counts the elements of a memref's allocation, and `root` names it. An index with a
    `bound` may be any number from 0 up to that, the bound itself excluded.
    """

    name: str
    type: Type
    sizes: tuple[int, ...] = ()
    number: int | None = None
    capacity: int = 0
    root: str = ""
    is_read_only: bool = False
    bound: int | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def spelt(self) -> str:
        return print_type(self.type)

    @property
    def typed(self) -> str:
        return f"{self.name} : {self.spelt}"

    @property
    def shape(self) -> Shape:
        return shape_of(self.type)

    @property
    def rank(self) -> int:
        return len(self.sizes)

    @property
    def element(self) -> Type:
        return self.type.element if isinstance(self.type, VectorType) else element_of(self.type)

    @property
    def is_scalar(self) -> bool:
        return self.type == self.element

    @property
    def kind(self) -> Kind:
        return MemRefType if isinstance(self.type, MemRefType) else TensorType

    @property
    def dialect(self) -> str:
        return "memref" if self.kind is MemRefType else "tensor"


def listed(entries: Sequence[object]) -> str:
    return ", ".join(map(str, entries))


def static(entries: Sequence[int | Known]) -> Shape:
    return tuple(entry if isinstance(entry, int) else None for entry in entries)


def with_types(values: Sequence[Known]) -> str:
    return f"{listed(values)} : {listed([value.spelt for value in values])}" if values else ""


class Builder:
    """Draws its own leanings first, so that programs differ in kind and not only in detail.

    If it `is_careful`, steps guard their operands and leave no result open. A step that can make
    the `wanted` op does.
    """

    def __init__(
        self,
        random: Random,
        steps: Sequence[Step],
        kinds: Sequence[Kind],
        is_careful: bool = False,
    ) -> None:
        self.random, self.steps, self.kinds, self.is_careful = random, steps, kinds, is_careful
        self.wanted = ""
        self.symbols: dict[str, str] = {}
        self.lines: list[str] = []
        self.arguments: list[Known] = []
        self.visible: list[Known] = []
        self.element = self.one_of([I32, I32, I32, F32, F32, *INTEGERS[1:], F64])
        self._dynamic = self.one_of([0, 0.2, 0.5, 0.9])
        self._unit = self.one_of([0, 0, 0.4])
        self.length = self.one_of([2, 3, 4, 4])
        self._names = self._depth = self._nesting = 0

    @property
    def is_run(self) -> bool:
        """Whether the program is to be compiled and run, and so must avoid MLIR's own faults."""
        return self.is_careful or bool(self.wanted)

    # Chance

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, choices: Sequence[T]) -> T:
        if not choices:
            raise DoesNotFit
        return self.random.choice(choices)

    def between(self, least: int, most: int) -> int:
        return self.random.randint(least, most)

    def op(self, prefix: str, names: str) -> str:
        """One of the names."""
        wanted = self.wanted.removeprefix(prefix)
        return wanted if wanted in names.split() else self.one_of(names.split())

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.random.sample(items, len(items))

    def extent(self) -> int:
        return 1 if self.chance(self._unit) else self.one_of(_EXTENTS)

    def extents(self) -> tuple[int, ...]:
        return tuple(self.extent() for _ in range(self.one_of(_RANKS)))

    def small_extents(self, rank: int, least: int = 1) -> list[int]:
        return [max(self.one_of([0, 1, 1, 2, 2, 2, 3, 3, 4, 5]), least) for _ in range(rank)]

    def blurred(self, numbers: Sequence[int | None]) -> Shape:
        return tuple(None if self.chance(self._dynamic) else number for number in numbers)

    # Text

    def name(self) -> str:
        self._names += 1
        return f"%v{self._names}"

    def say(self, line: str) -> None:
        self.lines.append("  " * (self._depth + 1) + line)

    def define(
        self, text: str, type_: Type, sizes: Sequence[int] = (), number: int | None = None
    ) -> Known:
        return self.define_like(text, Known("", type_, tuple(sizes), number, math.prod(sizes)))

    def define_like(self, text: str, model: Known) -> Known:
        """`$` in the text stands for the type."""
        name = self.name()
        value = evolve(model, name=name, root=model.root or name)
        self.say(f"{value} = {text.replace('$', value.spelt)}")
        self.visible.append(value)
        return value

    def define_all(
        self, text: str, types: Sequence[Type], sizes: Sequence[int] = ()
    ) -> list[Known]:
        values = [Known(self.name(), type_, tuple(sizes)) for type_ in types]
        self.say(f"{listed(values)} = {text}")
        self.visible += values
        return values

    def argument(
        self,
        type_: Type,
        sizes: Sequence[int] = (),
        number: int | None = None,
        bound: int | None = None,
    ) -> Known:
        name = self.name()
        value = Known(name, type_, tuple(sizes), number, math.prod(sizes), name, bound=bound)
        self.arguments.append(value)
        return value

    def constant(self, literal: object, type_: Type) -> Known:
        return self.define(f"arith.constant {literal} : {print_type(type_)}", type_)

    def forget(self, start: int, *kinds: type[Type]) -> None:
        """Later steps must not use the values of these kinds that came after the first `start`."""
        self.visible[start:] = [v for v in self.visible[start:] if not isinstance(v.type, kinds)]

    @contextmanager
    def region(self, *arguments: Known) -> Iterator[list[str]]:
        """Gathers the lines said inside it, to be put into the op that holds them."""
        outer_lines, outer_values = self.lines, self.visible
        self.lines, self.visible = [], [*outer_values, *arguments]
        self._depth += 1
        try:
            yield self.lines
        finally:
            self.lines, self.visible = outer_lines, outer_values
            self._depth -= 1

    def braced(self, lines: Sequence[str]) -> str:
        return "\n".join(["{", *lines, "  " * (self._depth + 1) + "}"])

    def take_steps(self, number: int, steps: Sequence[Step] = ()) -> None:
        self._nesting += 1
        for _ in range(number if self._nesting <= _DEEPEST else 0):
            if self._names >= _ENOUGH_VALUES:
                break
            lines, values = len(self.lines), len(self.visible)
            try:
                self.one_of(steps or self.steps)(self)
            except DoesNotFit:
                del self.lines[lines:], self.visible[values:]
        self._nesting -= 1

    # Operands

    def recent(self, fits: Callable[[Known], bool], reuse: float = 0.9) -> Known | None:
        """Passes match chains of ops, so the latest values are the likeliest."""
        found = [value for value in (*self.arguments, *self.visible) if fits(value)]
        if not found or not self.chance(reuse):
            return None
        return found[-1] if self.chance(0.6) else self.one_of(found)

    def literal(self, type_: Type) -> str:
        if isinstance(type_, FloatType):
            plain = ("0.0", "0.0", "-0.0", "1.0", "1.0", "-1.0", "2.0", "0.5", "3.0")
            return self.one_of([*plain, *_SPECIAL_FLOATS[type_.name]])
        width = type_.width if isinstance(type_, IntegerType) else 64
        if width == 1:
            return self.one_of(["0", "1"])
        least = -(2 ** (width - 1))
        large = [least, -least - 1, 2 ** (width * 3 // 4)]
        return str(self.one_of([0, 0, 1, 1, -1, 2, 3, 7, -4, width - 1, *large]))

    def scalar(self, type_: Type) -> Known:
        if found := self.recent(lambda value: value.type == type_, 0.8):
            return found
        if self.chance(0.55):
            return self.argument(type_)
        return self.constant(self.literal(type_), type_)

    def index(self, number: int) -> Known:
        if found := self.recent(lambda value: (value.type, value.number) == (INDEX, number), 0.6):
            return found
        if self.chance(0.5):
            return self.argument(INDEX, number=number)
        return self.index_constant(number)

    def indices(self, numbers: Sequence[int]) -> str:
        return listed([self.index(number) for number in numbers])

    def index_constant(self, number: int) -> Known:
        return self.define(f"arith.constant {number} : index", INDEX, number=number)

    def mixed(self, numbers: Sequence[int]) -> list[int | Known]:
        return self.entries(self.blurred(numbers), numbers)

    def entries(self, shape: Shape, numbers: Sequence[int]) -> list[int | Known]:
        pairs = zip(shape, numbers, strict=True)
        return [self.index(number) if fixed is None else fixed for fixed, number in pairs]

    def dynamic_sizes(self, shape: Shape, sizes: Sequence[int]) -> str:
        return listed([entry for entry in self.entries(shape, sizes) if isinstance(entry, Known)])

    def position(self, value: Known) -> str:
        """The indices of one element."""
        return listed([self.index_below(size) for size in value.sizes])

    def index_below(self, size: int) -> Known:
        found = self.recent(lambda index: index.bound is not None and index.bound <= size, 0.8)
        found = found or self.recent(lambda i: i.type == INDEX and i.number in range(size), 0.4)
        if not found and size and self.is_careful and self.chance(0.3):
            return self.argument(INDEX, bound=size)
        return found or self.index(self.one_of(range(size)))

    def shaped(self, kind: Kind | None = None, least_rank: int = 0) -> Known:
        """A tensor or memref of any shape."""
        wanted = kind or self.one_of(self.kinds)
        found = self.recent(
            lambda value: isinstance(value.type, wanted) and value.rank >= least_rank
        )
        sizes = self.extents()
        while len(sizes) < least_rank:
            sizes += (self.extent(),)
        return found or self.fresh(wanted, self.element, sizes)

    def sized(
        self, kind: Kind, element: Type, sizes: Sequence[int], shape: Shape | None = None
    ) -> Known:
        """A tensor or memref of those sizes, and of that static shape if one is given."""

        def fits(value: Known) -> bool:
            is_like = isinstance(value.type, kind) and value.element == element
            return is_like and value.sizes == tuple(sizes) and shape in (None, value.shape)

        return self.recent(fits, 0.75) or self.fresh(kind, element, sizes, shape)

    def vector(self, sizes: Sequence[int], element: Type) -> Known:
        type_ = VectorType(tuple(sizes), element)
        return self.recent(lambda value: value.type == type_, 0.3) or self.argument(type_, sizes)

    def like(self, model: Known) -> Known:
        """A value of the same type and sizes."""
        wanted = model.type, model.sizes, model.is_read_only
        found = self.recent(lambda value: (value.type, value.sizes, value.is_read_only) == wanted)
        if found is None and model.is_scalar:
            return self.scalar(model.type)
        return found or self.argument(model.type, model.sizes)

    def fresh(
        self, kind: Kind, element: Type, sizes: Sequence[int], shape: Shape | None = None
    ) -> Known:
        shape = self.blurred(sizes) if shape is None else shape
        type_ = kind(shape, element)
        if self.chance(0.6):
            if kind is MemRefType and self.chance(0.5):
                type_ = MemRefType(shape, element, self._layout(sizes))
            return self.argument(type_, sizes)
        if kind is TensorType and None not in shape and self.chance(0.35):
            splat = self.chance(0.5) or 0 in sizes or math.prod(sizes) > 32
            elements = self.literal(element) if splat else self.elements(element, sizes)
            return self.define(
                f"arith.constant dense<{elements}> : {print_type(type_)}", type_, sizes
            )
        blank = self.blank(type_, sizes)
        return blank if self.chance(0.15) and not self.is_careful else self.filled(blank)

    def blank(self, type_: TensorType | MemRefType, sizes: Sequence[int]) -> Known:
        op = "tensor.empty" if isinstance(type_, TensorType) else "memref.alloc"
        operands = self.dynamic_sizes(shape_of(type_), sizes)
        value = self.define(f"{op}({operands}) : {print_type(type_)}", type_, sizes)
        # Unlike a buffer, a tensor stays uninitialised when it is filled.
        if self.is_careful and isinstance(type_, TensorType):
            self.visible.remove(value)
        return value

    def filled(self, value: Known) -> Known:
        text = f"linalg.fill ins({self.scalar(value.element).typed}) outs({value.typed})"
        return self.update(text, value, f" -> {value.spelt}")

    def update(self, text: str, destination: Known, result_clause: str = "") -> Known:
        """An op that writes a memref, or gives the new value of a tensor."""
        if destination.kind is TensorType:
            return self.define_like(text + result_clause, destination)
        if destination.is_read_only:
            raise DoesNotFit
        self.say(text)
        return destination

    def _layout(self, sizes: Sequence[int]) -> StridedLayout:
        if self.chance(0.5):
            return StridedLayout((None,) * len(sizes), None)
        padded = tuple(max(size, 1) + self.one_of([0, 0, 1]) for size in sizes)
        offset = self.one_of([0, 0, 3, None])
        return StridedLayout(self.blurred(row_major_strides(padded)), offset)

    def elements(self, element: Type, sizes: Sequence[int]) -> str:
        if not sizes:
            return self.literal(element)
        return f"[{listed([self.elements(element, sizes[1:]) for _ in range(sizes[0])])}]"
