"""Two versions of a function under one calling convention."""

from functools import cached_property, partial
from itertools import product

from attrs import evolve, frozen

from mlir_prove.checker.conventions import Convention, conventions
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import MemRefType, TensorType, Type
from mlir_prove.semantics.memory.arguments import Parameter, alias_classes
from mlir_prove.semantics.memory.effects import result_name
from mlir_prove.semantics.state.program import Program, has_body, signature_of

# An unranked argument is checked at each of these ranks.
UNRANKED_RANKS = range(4)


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

    def ranked(self) -> "tuple[list[Pair], bool]":
        """The pair at each rank of its unranked arguments, and whether that leaves ranks out."""
        open_ranks = [p.name for p in self.source_parameters if _is_unranked(p.type)]
        matter = [name for name in open_ranks if self._rank_matters(name)]
        choices = [UNRANKED_RANKS if name in matter else (1,) for name in open_ranks]
        combinations = sorted(product(*choices), key=lambda ranks: (len({*ranks}), ranks))
        instances = []
        for ranks in combinations:
            rank = dict(zip(open_ranks, ranks, strict=True))
            instances.append(
                evolve(self, convention=self.convention.with_parameters(partial(_at_rank, rank)))
            )
        return instances, bool(matter)

    def _rank_matters(self, name: str) -> bool:
        """`reinterpret_cast` keeps only the base of its operand."""
        position = [parameter.name for parameter in self.source_parameters].index(name)
        for program in (self.source, self.target):
            argument = program.function.body.arguments[position]
            users = {op.name for op in program.function.walk() if argument in op.operands}
            if users - {"memref.reinterpret_cast"}:
                return True
        return False


def reinterprets(program: Program) -> bool:
    """Whether a view may be anywhere in its allocation, as one that a callee gives back may."""
    results = [type for callee in _externals(program) for type in signature_of(callee).results]
    is_given_views = any(isinstance(type, MemRefType) for type in results)
    return is_given_views or program.has_op_with("Reinterprets")


def _externals(program: Program) -> list[Operation]:
    return [op for op in program.used if op.name == "func.func" and not has_body(op)]


def _is_unranked(type: Type) -> bool:
    return isinstance(type, TensorType | MemRefType) and type.shape is None


def _at_rank(ranks: dict[str, int], parameter: Parameter) -> Parameter:
    if (rank := ranks.get(parameter.name)) is None:
        return parameter

    def ranked(type: Type) -> Type:
        if isinstance(type, MemRefType):
            return evolve(type, shape=(None,) * rank, layout=StridedLayout((None,) * rank, None))
        return evolve(type, shape=(None,) * rank) if isinstance(type, TensorType) else type

    return evolve(parameter, type=ranked(parameter.type), sized_by=ranked(parameter.sized_by))


def readings(source: Program, target: Program) -> list[Pair]:
    return [Pair(source, target, convention) for convention in conventions(source, target)]
