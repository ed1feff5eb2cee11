"""Two versions of a function, and how their arguments and results correspond."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from typing import Literal

from attrs import evolve, frozen

from mlir_prove.checker.declarations import (
    can_hold,
    input_name,
    is_passed_alike,
    is_read_only,
    mutable_globals,
    require_alike,
)
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import MemRefType, TensorType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.memory.arguments import Parameter, alias_classes
from mlir_prove.semantics.memory.effects import result_name
from mlir_prove.semantics.state.program import Program, has_body, signature_of

# An unranked argument is checked at each of these ranks.
UNRANKED_RANKS = range(4)

PARALLEL_LOOPS = ("scf.forall", "scf.parallel", "affine.parallel")

_MOST_READINGS = 24
_REINTERPRETING = (
    "memref.reinterpret_cast",
    "memref.construct_strided_metadata",
    "memref.extract_strided_metadata",
    "memref.view",
)


class CannotCorrespond(Exception):
    """The target's signature is no rewrite of the source's."""


@frozen
class Delivery:
    """Where the target leaves one result of the source: as its own result, or in a parameter."""

    by: Literal["result", "argument", "out"]
    position: int


@frozen(eq=False, slots=False)
class Pair:
    """Parameters list the function's arguments, then the mutable globals that either side uses."""

    source: Program
    target: Program
    source_parameters: tuple[Parameter, ...]
    target_parameters: tuple[Parameter, ...]
    deliveries: tuple[Delivery, ...]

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

        def loops(program: Program, names: tuple[str, ...]) -> int:
            return sum(op.name in names for op in program.operations)

        is_tiled = any(name.startswith("linalg.") for name in self.target.op_names)
        names = (*PARALLEL_LOOPS, *(("scf.for", "affine.for") if is_tiled else ()))
        return loops(self.target, names) > loops(self.source, names)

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
            source, target = [
                tuple([_at_rank(p, rank[p.name]) if p.name in rank else p for p in side])
                for side in (self.source_parameters, self.target_parameters)
            ]
            instances.append(evolve(self, source_parameters=source, target_parameters=target))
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
    return is_given_views or not program.op_names.isdisjoint(_REINTERPRETING)


def _externals(program: Program) -> list[Operation]:
    return [op for op in program.used if op.name == "func.func" and not has_body(op)]


def _is_unranked(type: Type) -> bool:
    return isinstance(type, TensorType | MemRefType) and type.shape is None


def _at_rank(parameter: Parameter, rank: int) -> Parameter:
    def ranked(type: Type) -> Type:
        if isinstance(type, MemRefType):
            return evolve(type, shape=(None,) * rank, layout=StridedLayout((None,) * rank, None))
        return evolve(type, shape=(None,) * rank) if isinstance(type, TensorType) else type

    return evolve(parameter, type=ranked(parameter.type), sized_by=ranked(parameter.sized_by))


def readings(source: Program, target: Program) -> list[Pair]:
    """Each way in which the signatures can correspond.

    There are several only if a result was dropped, since nothing says which argument holds it.
    """
    before, after = signature_of(source.function), signature_of(target.function)
    if len(after.inputs) < len(before.inputs):
        raise CannotCorrespond(f"it takes {len(after.inputs)} arguments, not {len(before.inputs)}")
    require_alike(source, target)
    names = [input_name(argument.name) for argument in source.function.body.arguments]
    own = [Parameter(name, type, type) for name, type in zip(names, before.inputs, strict=True)]
    other = [_counterpart(*pair) for pair in zip(own, after.inputs, strict=False)]
    other = [
        evolve(p, is_protected=p.role == "holds" and is_read_only(source.function, position))
        for position, p in enumerate(other)
    ]
    extra = after.inputs[len(own) :]
    if not all(isinstance(type, MemRefType) for type in extra):
        raise CannotCorrespond(f"it takes {len(after.inputs)} arguments, not {len(own)}")
    outs = [Parameter(f"%out{n}'", type, type, "out") for n, type in enumerate(extra)]
    shared = mutable_globals(source, target)
    found = _deliveries(before.results, list(enumerate(after.results)), other, len(own), extra)
    pairs = [
        Pair(source, target, (*own, *shared), (*other, *outs, *shared), deliveries)
        for deliveries in islice(found, _MOST_READINGS)
    ]
    for delivery, type in zip(pairs[0].deliveries if pairs else (), before.results, strict=False):
        if delivery.by == "result" and not is_passed_alike(after.results[delivery.position], type):
            raise Unsupported(f"another rank or memory space for the result {print_type(type)}")
    if not pairs:
        raise CannotCorrespond(f"its type is {print_type(after)}, not {print_type(before)}")
    return pairs


def _counterpart(parameter: Parameter, type: Type) -> Parameter:
    own = parameter.type
    if type == own:
        return parameter
    change = f"{parameter.name} is {print_type(type)}, not {print_type(own)}"
    if isinstance(type, MemRefType) and isinstance(own, TensorType | MemRefType):
        if isinstance(own, TensorType) and (own.shape, own.element) == (type.shape, type.element):
            return Parameter(parameter.name, type, own, "holds")
        if (
            isinstance(own, MemRefType)
            and own.element == type.element
            and own.layout != type.layout
        ):
            raise Unsupported(f"a change of an argument's layout ({change})")
    raise CannotCorrespond(change)


def _deliveries(
    wanted: Sequence[Type],
    results: list[tuple[int, Type]],
    arguments: list[Parameter],
    first_out: int,
    outs: Sequence[Type],
) -> Iterator[tuple[Delivery, ...]]:
    if len(wanted) <= len(results) + len(outs) - 1 or not wanted:
        yield from [()] if not (wanted or results or outs) else []
        return
    type, *rest = wanted
    if outs and can_hold(outs[0], type):
        for later in _deliveries(rest, results, arguments, first_out + 1, outs[1:]):
            yield Delivery("out", first_out), *later
    if results and can_hold(results[0][1], type):
        for later in _deliveries(rest, results[1:], arguments, first_out, outs):
            yield Delivery("result", results[0][0]), *later
    if len(wanted) > len(results) + len(outs):
        for position, argument in enumerate(arguments):
            if isinstance(argument.type, MemRefType) and can_hold(argument.type, type):
                for later in _deliveries(rest, results, arguments, first_out, outs):
                    yield Delivery("argument", position), *later
