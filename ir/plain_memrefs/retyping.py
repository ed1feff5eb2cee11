"""Giving memrefs other types throughout a function, with a rule for each op that uses one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from attrs import evolve

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import Attribute, IntegerAttr, TypeAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.schema import group_of, has_trait
from mlir_prove.ir.types import INDEX, FunctionType, MemRefType, Type

# Besides terminators, these hand on a memref whatever its type.
_CARRIERS = (
    *("affine.for", "affine.if", "arith.select", "func.call", "func.func", "memref.alloca_scope"),
    *("memref.dealloc", "scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"),
)
ACCESSES = ("affine.load", "affine.store", "memref.load", "memref.store")
ALLOCATIONS = ("memref.alloc", "memref.alloca")


class NotPlain(Exception):
    """`op` has no rule for a memref of that type."""

    def __init__(self, op: Operation, type: Type) -> None:
        super().__init__(op.name)
        self.op, self.type = op, type


class Retyping(ABC):
    """One is used for one function or global."""

    def __init__(self, symbol: Operation) -> None:
        self._symbol, self._values = symbol, dict[Value, Value]()
        self.makers = {result: op for op in symbol.walk() for result in op.results}
        # The op under way, and those that have been put in front of it.
        self.original, self._before = symbol, list[Operation]()

    @staticmethod
    @abstractmethod
    def plain(type: MemRefType) -> MemRefType | None:
        """The new type, if this is one that changes."""

    @abstractmethod
    def rewritten(self, op: Operation, old: MemRefType) -> Operation | None:
        """`op` has its new types already. `old` was the type of the first memref that changed."""

    @classmethod
    def changed_by(cls, op: Operation) -> list[MemRefType]:
        arguments = [v for region in op.regions for b in region.blocks for v in b.arguments]
        types = [value.type for value in (*op.operands, *op.results, *arguments)]
        for held in [a.type for a in op.attributes.values() if isinstance(a, TypeAttr)]:
            types += [*held.inputs, *held.results] if isinstance(held, FunctionType) else [held]
        return [type for type in types if isinstance(type, MemRefType) and cls.plain(type)]

    def symbol(self) -> Operation:
        (new,) = self._rewrite(self._symbol)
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
        return self.emit("arith.constant", (), INDEX, value=IntegerAttr(number, INDEX))

    def applied(self, map: AffineMap, operands: Sequence[Value]) -> list[Value]:
        maps = [evolve(map, results=(result,)) for result in map.results]
        return [self.emit("affine.apply", operands, INDEX, map=each) for each in maps]

    def subscripts(self, access: Operation) -> list[Value]:
        indices = group_of(access, "indices")
        if access.name.startswith("affine."):
            return self.applied(access.attribute("map", AffineMap), indices)
        return list(indices)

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
        self.original, self._before = op, []
        if (last := self.rewritten(new, changed[0])) is None:
            raise NotPlain(op, changed[0])
        yield from (*self._before, last)
