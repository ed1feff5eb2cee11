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
    users = {
        op.name for f in functions for op in f.walk() if f.body.arguments[position] in op.operands
    }
    # That op keeps only the base of its operand.
    return UNRANKED_RANKS if users - {"memref.reinterpret_cast"} else range(1, 2)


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
