"""Giving memrefs other types throughout a function, with a rule for each op that uses one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from attrs import evolve

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import Attribute, IntegerAttr, StringAttr, TypeAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.schema import group_of, has_trait, type_of
from mlir_prove.ir.types import I1, I64, INDEX, FunctionType, MemRefType, Type

# Besides terminators, these hand on a memref whatever its type.
_CARRIERS = (
    *("affine.for", "affine.if", "arith.select", "func.call", "func.func", "memref.alloca_scope"),
    *("memref.dealloc", "scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"),
)
ACCESSES = ("affine.load", "affine.store", "memref.load", "memref.store")
UNSIGNED_LESS = IntegerAttr(6, I64)
ALLOCATIONS = ("memref.alloc", "memref.alloca")


class NotPlain(Exception):
    """`op` has no rule for a memref of that type."""

    def __init__(self, op: Operation, type: Type) -> None:
        super().__init__(op.name)
        self.op, self.type = op, type


class Retyping(ABC):
    # The op under way.
    original: Operation

    def __init__(self) -> None:
        self._values: dict[Value, Value] = {}
        self.makers: dict[Value, Operation] = {}
        # The ops that have been put in front of the one under way.
        self._before: list[Operation] = []

    @abstractmethod
    def plain(self, type: MemRefType) -> MemRefType | None:
        """The new type, if this is one that changes."""

    @abstractmethod
    def rewritten(self, op: Operation, old: MemRefType) -> Operation | None:
        """`op` has its new types already. `old` was the type of the first memref that changed."""

    def changed_by(self, op: Operation) -> list[MemRefType]:
        arguments = [v for region in op.regions for b in region.blocks for v in b.arguments]
        types = [value.type for value in (*op.operands, *op.results, *arguments)]
        for held in [a.type for a in op.attributes.values() if isinstance(a, TypeAttr)]:
            types += [*held.inputs, *held.results] if isinstance(held, FunctionType) else [held]
        return [type for type in types if isinstance(type, MemRefType) and self.plain(type)]

    def symbol(self, symbol: Operation) -> Operation:
        """A function or a global."""
        self.makers = {result: op for op in symbol.walk() for result in op.results}
        (new,) = self._rewrite(symbol)
        return new

    def emit(
        self, name: str, operands: Sequence[Value], type: Type, **attributes: Attribute
    ) -> Value:
        """Puts an op in front of the one under way."""
        result = Value(f"%{name}", type)
        self.put(Operation(name, tuple(operands), (result,), attributes))
        return result

    def put(self, op: Operation) -> None:
        self._before.append(evolve(op, position=self.original.position))

    def index(self, number: int) -> Value:
        return self.constant(number, INDEX)

    def constant(self, number: int, type: Type) -> Value:
        return self.emit("arith.constant", (), type, value=IntegerAttr(number, type))

    def applied(self, map: AffineMap, operands: Sequence[Value]) -> list[Value]:
        maps = [evolve(map, results=(result,)) for result in map.results]
        return [self.emit("affine.apply", operands, INDEX, map=each) for each in maps]

    def subscripts(self, access: Operation) -> list[Value]:
        indices = group_of(access, "indices")
        if access.name.startswith("affine."):
            return self.applied(access.attribute("map", AffineMap), indices)
        return list(indices)

    def checked_subscripts(self, access: Operation, old: MemRefType) -> list[Value]:
        """The new type has room for more than the static shape of `old`."""
        indices = self.subscripts(access)
        for index, size in zip(indices, old.shape or (), strict=True):
            bound = self.index(size or 0)
            fits = self.emit("arith.cmpi", [index, bound], I1, predicate=UNSIGNED_LESS)
            failure = {"msg": StringAttr("an index is out of bounds")}
            self.put(Operation("cf.assert", (fits,), attributes=failure))
        return indices

    def as_memref_access(self, access: Operation, indices: Sequence[Value]) -> Operation:
        head = access.operands[: len(access.operands) - len(group_of(access, "indices"))]
        name = access.name.replace("affine.", "memref.")
        return Operation(name, (*head, *indices), access.results, position=access.position)

    def axis_of(self, dim: Operation, old: MemRefType) -> int | None:
        """The axis that a `memref.dim` asks for, if it is a constant one that the type has."""
        maker = self.makers.get(dim.operands[1])
        if maker is None or maker.name != "arith.constant":
            return None
        return axis if (axis := maker.integer("value")) in range(len(old.shape or ())) else None

    def _type(self, type: Type) -> Type:
        if isinstance(type, FunctionType):
            return FunctionType(*[tuple(map(self._type, t)) for t in (type.inputs, type.results)])
        return (self.plain(type) if isinstance(type, MemRefType) else None) or type

    def _retyped(self, values: Sequence[Value]) -> tuple[Value, ...]:
        for value in values:
            if value not in self._values:
                type = self._type(value.type)
                self._values[value] = value if type == value.type else Value(value.name, type)
        return tuple([self._values[value] for value in values])

    def _region(self, region: Region) -> Region:
        def block(old: Block) -> Block:
            ops = [new for op in old.operations for new in self._rewrite(op)]
            return Block(self._retyped(old.arguments), tuple(ops))

        return Region(tuple(map(block, region.blocks)))

    def _rewrite(self, op: Operation) -> Iterator[Operation]:
        attributes = {
            name: TypeAttr(self._type(value.type)) if isinstance(value, TypeAttr) else value
            for name, value in op.attributes.items()
        }
        operands, results = self._retyped(op.operands), self._retyped(op.results)
        regions = tuple(map(self._region, op.regions))
        new = evolve(op, operands=operands, results=results, attributes=attributes, regions=regions)
        changed = self.changed_by(op)
        if not changed or op.name in _CARRIERS or has_trait(op.name, "Terminator"):
            yield new
            return
        if op.name in ACCESSES and type_of(op, "memref") not in changed:
            # It moves such a memref into or out of another.
            raise NotPlain(op, changed[0])
        self.original, self._before = op, []
        if (last := self.rewritten(new, changed[0])) is None:
            raise NotPlain(op, changed[0])
        yield from (*self._before, last)
