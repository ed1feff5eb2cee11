"""Unranked arguments: the ranks at which a pair is checked, and when those stand for all."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from attrs import evolve

from mlir_prove.checker.pair import Pair
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import MemRefType, TensorType, Type
from mlir_prove.ir.unranked import CASTS, is_unranked, with_shapes_for_arguments
from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.state.program import Program

# An unranked argument is checked at each of these ranks, unless one will do.
UNRANKED_RANKS = range(4)


def ranked(pair: Pair) -> tuple[list[Pair], bool]:
    """The pair at each rank of its unranked arguments, and whether that leaves ranks out."""
    parameters = enumerate(pair.source_parameters)
    choices = {p.name: _ranks(pair, position) for position, p in parameters if is_unranked(p.type)}
    combinations = sorted(product(*choices.values()), key=lambda ranks: (len({*ranks}), ranks))
    changes = [partial(_at_rank, dict(zip(choices, ranks, strict=True))) for ranks in combinations]
    instances = [evolve(pair, convention=pair.convention.with_parameters(c)) for c in changes]
    return instances, UNRANKED_RANKS in choices.values()


def _ranks(pair: Pair, position: int) -> range:
    if (rank := _asserted_rank(pair.source.function, position)) is not None:
        return range(rank, rank + 1)
    functions = pair.source.function, pair.target.function
    return range(1, 2) if all(_uses_only_base(f, position) for f in functions) else UNRANKED_RANKS


def _uses_only_base(function: Operation, position: int) -> bool:
    argument = function.body.arguments[position]
    users = {op.name for op in function.walk() if argument in op.operands}
    return users <= {"memref.dealloc", "memref.reinterpret_cast"}


def with_only_bases(source: Program, target: Program) -> Program | None:
    """A lowered target that is not told the ranks which the source never looks at."""
    from mlir_prove.ir.llvm.unranked import with_only_pointers

    pairs = zip(source.function.body.arguments, target.function.body.arguments, strict=False)
    positions = [
        position
        for position, (old, new) in enumerate(pairs)
        if isinstance(old.type, MemRefType) and is_unranked(old.type) and old.type == new.type
        if _uses_only_base(source.function, position) > _uses_only_base(target.function, position)
    ]
    if not positions:
        return None
    return Program(with_only_pointers(target.function, positions), target.symbols)


def _asserted_rank(function: Operation, position: int) -> int | None:
    """The rank of a cast that every run of the source reaches, and is undefined at any other."""
    same: set[Value] = {function.body.arguments[position]}
    for op in _surely_run(function):
        if op.name in CASTS and op.operands[0] in same:
            if not is_unranked(op.results[0].type):
                return len(shape_of(op.results[0].type))
            same.add(op.results[0])
    return None


def _surely_run(function: Operation) -> Iterator[Operation]:
    """An effect may be the last."""
    for op in function.body.operations:
        if any(has_trait(inner.name, "ActsWithoutMemRef") for inner in op.walk()):
            return
        yield op


def _at_rank(ranks: dict[str, int], parameter: Parameter) -> Parameter:
    if (rank := ranks.get(parameter.name)) is None:
        return parameter

    def with_rank(type: Type) -> Type:
        if isinstance(type, MemRefType):
            return evolve(type, shape=(None,) * rank, layout=StridedLayout((None,) * rank, None))
        return evolve(type, shape=(None,) * rank) if isinstance(type, TensorType) else type

    return evolve(parameter, type=with_rank(parameter.type), sized_by=with_rank(parameter.sized_by))


def by_shapes(pair: Pair) -> tuple[Program, Program] | None:
    """Ranked functions whose proof is one of `pair` at every rank, if only shapes are asked for."""
    programs = pair.source, pair.target
    types = [[a.type for a in program.function.body.arguments] for program in programs]
    source, target = [with_shapes_for_arguments(program.function) for program in programs]
    if source is None or target is None or types[0] != types[1]:
        return None
    return Program(source, pair.source.symbols), Program(target, pair.target.symbols)
