"""Two versions of a function under one calling convention."""

from functools import cached_property

from attrs import frozen

from mlir_prove.checker.conventions import Convention, conventions
from mlir_prove.checker.lowering import uses_pointers
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import IntegerType, MemRefType, TensorType, Type
from mlir_prove.semantics.memory.arguments import Parameter, alias_classes
from mlir_prove.semantics.memory.effects import result_name
from mlir_prove.semantics.state.program import Program, has_body, signature_of


@frozen(eq=False, slots=False)
class Pair:
    source: Program
    target: Program
    convention: Convention

    @property
    def source_parameters(self) -> tuple[Parameter, ...]:
        return self.convention.source_parameters

    @property
    def target_parameters(self) -> tuple[Parameter, ...]:
        return self.convention.target_parameters

    def has_op_with(self, trait: str) -> bool:
        return self.source.has_op_with(trait) or self.target.has_op_with(trait)

    @cached_property
    def is_unchanged(self) -> bool:
        before, after = self.source.used, self.target.used
        return len(before) == len(after) and all(map(same_ir, before, after))

    @cached_property
    def may_alias(self) -> bool:
        return bool(alias_classes(self.source_parameters))

    @cached_property
    def reinterprets(self) -> bool:
        return reinterprets(self.source) or reinterprets(self.target)

    @cached_property
    def packs(self) -> bool:
        """Whether memrefs of parts of bytes have given way to new ones of wider integers."""
        old, new = [_integer_memrefs(program) for program in (self.source, self.target)]
        has_narrow = [any(width < 8 for width in side.values()) for side in (old, new)]
        return has_narrow == [True, False] and bool(new.keys() - old.keys())

    @cached_property
    def schedules_linalg(self) -> bool:
        """Whether the target has tiled or parallelised something, and not just lowered it."""

        is_tiled = any(name.startswith("linalg.") for name in self.target.op_names)

        def schedules(name: str) -> bool:
            is_counted = has_trait(name, "LoopLike") and not has_trait(name, "Uncounted")
            return has_trait(name, "Unordered") or (is_tiled and is_counted)

        def loops(program: Program) -> int:
            return sum(schedules(op.name) for op in program.operations)

        return loops(self.target) > loops(self.source)

    @cached_property
    def tensor_results(self) -> frozenset[str]:
        """The results of external functions that are tensors in the source."""
        return frozenset(
            result_name(callee, position)
            for callee in _externals(self.source)
            for position, type in enumerate(signature_of(callee).results)
            if isinstance(type, TensorType)
        )


def reinterprets(program: Program) -> bool:
    """Whether a view may be anywhere in its allocation, as one that a callee gives back may."""
    results = [type for callee in _externals(program) for type in signature_of(callee).results]
    is_given_views = any(isinstance(type, MemRefType) for type in results)
    return is_given_views or program.has_op_with("Reinterprets") or uses_pointers(program)


def _integer_memrefs(program: Program) -> dict[Type, int]:
    """The width of each one's elements."""
    types = {value.type for op in program.operations for value in (*op.operands, *op.results)}
    memrefs = [type for type in types if isinstance(type, MemRefType)]
    return {type: type.element.width for type in memrefs if isinstance(type.element, IntegerType)}


def _externals(program: Program) -> list[Operation]:
    return [op for op in program.used if op.name == "func.func" and not has_body(op)]


def readings(source: Program, target: Program) -> list[Pair]:
    return [Pair(source, target, convention) for convention in conventions(source, target)]
