"""Tensors that arrive in buffers, and results that are left in them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve, frozen

from mlir_prove.checker.conventions.convention import (
    CannotCorrespond,
    Convention,
    Delivery,
    LostResult,
)
from mlir_prove.checker.declarations import can_hold, is_passed_alike, is_read_only
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import same_however_spelt
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import MemRefType, TensorType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.state.program import signature_of
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Leaf, Scalar, Tensor

_MOST_READINGS = 24


@frozen
class Bufferized(Convention):
    def forward(self, source: RunState, results: Sequence[Leaf]) -> dict[InputKey, Term]:
        """The caller allocates each out-parameter in the shape of its result, if that has one."""
        return {
            InputKey(self.target_parameters[delivery.position].name, "size", axis): extent
            for delivery, result in zip(self.deliveries, results, strict=False)
            if delivery.by == "out" and not isinstance(result, Scalar)
            if source.knows(~(result.broken if isinstance(result, Tensor) else result.poison))
            for axis, extent in enumerate(result.shape)
        }

    def back(self, arguments: Sequence[Leaf], results: Sequence[Leaf]) -> list[Leaf]:
        return [(results if d.by == "result" else arguments)[d.position] for d in self.deliveries]


def bufferized(
    source: Operation, target: Operation, own: Sequence[Parameter], shared: Sequence[Parameter]
) -> list[Convention]:
    """There are several if a result was dropped, since nothing says which argument holds it."""
    before, after = signature_of(source), signature_of(target)
    other = [_counterpart(*pair) for pair in zip(own, after.inputs, strict=False)]
    other = [
        evolve(p, is_protected=p.role == "holds" and is_read_only(source, position))
        for position, p in enumerate(other)
    ]
    extra = after.inputs[len(own) :]
    if not all(isinstance(type, MemRefType) for type in extra):
        raise CannotCorrespond(f"it takes {len(after.inputs)} arguments, not {len(own)}")
    outs = [Parameter(f"%out{n}'", type, type, "out") for n, type in enumerate(extra)]
    ways = _deliveries(before.results, list(enumerate(after.results)), other, len(own), extra)
    found = list(islice(ways, _MOST_READINGS))
    if not found:
        change = f"its type is {print_type(after)}, not {print_type(before)}"
        is_lost = len(after.results) + len(extra) < len(before.results)
        raise LostResult(change) if is_lost else CannotCorrespond(change)
    for delivery, type in [pair for way in found for pair in zip(way, before.results, strict=True)]:
        if delivery.by == "result" and not is_passed_alike(after.results[delivery.position], type):
            raise Unsupported(f"another rank or memory space for the result {print_type(type)}")
    return [Bufferized((*own, *shared), (*other, *outs, *shared), way) for way in found]


def _counterpart(parameter: Parameter, type: Type) -> Parameter:
    own = parameter.type
    if same_however_spelt(type, own):
        return parameter
    change = f"{parameter.name} is {print_type(type)}, not {print_type(own)}"
    if isinstance(type, MemRefType) and isinstance(own, TensorType | MemRefType):
        if own == TensorType(type.shape, type.element):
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
