"""What repeats in a rule, found by comparing its outlines at three ranks in a row.

At the lowest of them, the last axis of each `...` is the *open* axis. It stands for itself and for
all that higher ranks add after it.
"""

from collections.abc import Callable, Hashable, Sequence

from mlir_prove.checker.rules.every_rank.errors import (
    Positional,
    misaligned,
    named,
    not_covered,
)
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import MemRefType, TensorType, Type

# Where a list has the open axis; `None` if it is the same at every rank.
Place = int | None


def places(lists: Sequence[Sequence[Hashable]]) -> list[Place]:
    """Each entry of the first list whose repetition gives the others. The last comes first."""
    first, *rest = map(list, lists)
    if all(other == first for other in rest):
        return [None]
    return [
        place
        for place in reversed(range(len(first)))
        if all(
            other == first[:place] + [first[place]] * more + first[place:]
            for more, other in enumerate(rest, 1)
        )
    ]


class Pattern:
    """`repeated` holds the values of the open axis, and `twins` each op at the three ranks."""

    def __init__(self, functions: Sequence[Operation]) -> None:
        self.function = functions[0]
        self.repeated: set[Value] = set()
        self.twins: dict[Operation, Sequence[Operation]] = {}
        self._members: dict[Value, list[list[Value]]] = {}
        self._original: dict[Value, Value] = {}
        self._pair(functions)

    def _pair(self, ops: Sequence[Operation]) -> None:
        op = ops[0]
        if len({(twin.name, len(twin.regions)) for twin in ops}) > 1:
            raise misaligned(op)
        self.twins[op] = ops
        for regions in zip(*[twin.regions for twin in ops], strict=True):
            if any(len(region.blocks) != 1 for region in regions):
                raise not_covered(op, "has branches" if len(regions[0].blocks) > 1 else None)
            blocks = [region.blocks[0] for region in regions]
            if len({len(block.operations) for block in blocks}) > 1:
                raise misaligned(op)
            self._define(op, [block.arguments for block in blocks])
            for inner in zip(*[block.operations for block in blocks], strict=True):
                self._pair(inner)
        self._define(op, [twin.results for twin in ops])

    def _define(self, op: Operation, lists: Sequence[Sequence[Value]]) -> None:
        """A value that only a higher rank has is a further member of the one before it."""
        own = {value.name: value for value in lists[0]}
        if len(own) < len(lists[0]):
            own = {}
        for value in lists[0]:
            self._members[value] = [[] for _ in lists]
        for rank, values in enumerate(lists):
            is_same = len(values) == len(lists[0])
            last = None
            for number, value in enumerate(values):
                last = lists[0][number] if is_same else own.get(value.name, last)
                if last is None:
                    raise misaligned(op)
                self._members[last][rank].append(value)
                self._original[value] = last
        for value in lists[0]:
            counts = list(map(len, self._members[value]))
            if counts == list(range(1, len(lists) + 1)):
                self.repeated.add(value)
            elif set(counts) != {1}:
                raise misaligned(op)

    def require_uniform_operands(self, op: Operation) -> None:
        """Where the op takes a value of the open axis, it takes all the further ones, in order."""
        for rank, twin in enumerate(self.twins[op]):
            spelt = [member for value in op.operands for member in self._members[value][rank]]
            if spelt != list(twin.operands):
                raise Positional(f"{named(op)} picks out one axis by its number")

    def places_in(
        self, op: Operation, entries: Callable[[Operation], Sequence[int | Value]]
    ) -> list[Place]:
        """Where one of the op's lists may have the open axis."""
        lists = [
            [
                self._original[entry] if isinstance(entry, Value) else entry
                for entry in entries(twin)
            ]
            for twin in self.twins[op]
        ]
        own = [n for n, entry in enumerate(lists[0]) if entry in self.repeated]
        return [
            place
            for place in places(lists)
            if own == ([] if place is None or isinstance(lists[0][place], int) else [place])
        ]

    def places_of(self, value: Value) -> list[Place]:
        """Where the value's type may have the open axis."""
        types = [member.type for members in self._members[value] for member in members]
        if len(set(types)) == 1:
            return [None]
        parts = [_parts(type) for type in types]
        if value in self.repeated or len({rest for _, rest in parts}) > 1:
            return []
        return [place for place in places([axes for axes, _ in parts]) if place is not None]


def _parts(type: Type) -> tuple[Sequence[Hashable], Hashable]:
    """What a type says of each axis, and all else that it says."""
    if isinstance(type, TensorType) and type.shape is not None:
        return type.shape, ("tensor", type.element, type.encoding)
    if not isinstance(type, MemRefType) or type.shape is None:
        return (), type
    if isinstance(type.layout, StridedLayout):
        axes = list(zip(type.shape, type.layout.strides, strict=True))
        return axes, ("strided", type.element, type.memory_space, type.layout.offset)
    return type.shape, ("memref", type.element, type.memory_space, type.layout)
