"""Entering a function: its arguments, its globals and the memory that it starts in."""

import math
from collections.abc import Sequence

from mlir_prove.ir.attributes import TypeAttr, UnitAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import INDEX, IntegerType, LanesType, MemRefType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import lifetimes
from mlir_prove.semantics.memory.allocation import allocate
from mlir_prove.semantics.memory.arguments import Parameter, any_layout, arbitrary, sizes_of
from mlir_prove.semantics.primitives.shaping import constant, extents
from mlir_prove.semantics.state.store import CALLS, LIVE_ALLOCATIONS
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.values import Leaf, Tensor, boxed, zero
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef

# So wide that the count of effects never wraps.
_ORDINAL = IntegerType(296)


def enter(run: Run, parameters: Sequence[Parameter]) -> dict[str, Leaf]:
    """Sets up the memory that a function starts in, and gives each parameter's value."""
    run.memory[CALLS], run.memory[LIVE_ALLOCATIONS] = boxed(zero(_ORDINAL)), boxed(zero(INDEX))
    values: dict[str, Leaf] = {}
    buffers: dict[Parameter, Descriptor] = {}
    for parameter in parameters:
        name, type = parameter.name, parameter.type
        if isinstance(type, MemRefType):
            sizes = sizes_of(run, name, parameter.sized_by)
            buffers[parameter] = any_layout(run, name, type, sizes)
        else:
            values[name] = arbitrary(run, name, parameter.sized_by)
    for argument, parameter in zip(run.program.function.body.arguments, parameters, strict=False):
        if isinstance(tensor := values.get(parameter.name), Tensor):
            values[parameter.name] = lifetimes.with_lifetime(run, argument, tensor)
    values |= run.place_buffers(buffers)
    for parameter in buffers:
        memref = values[parameter.name]
        assert isinstance(memref, MemRef)
        if isinstance(parameter.type, LanesType):
            _assume_whole_vectors(run, memref, parameter.type)
        if parameter.is_shared:
            run.memory.shared[parameter.name] = memref
    for symbol in run.program.used:
        if symbol.name == "memref.global" and "constant" in symbol.attributes:
            run.memory.constants[f"@{symbol.string('sym_name')}"] = _constant_global(run, symbol)
    return {parameter.name: values[parameter.name] for parameter in parameters}


def _assume_whole_vectors(run: Run, memref: MemRef, type: LanesType) -> None:
    """The caller counts its base, offset and strides in vectors."""
    layout, lanes = memref.descriptor, type.vector.shape
    outer = layout.strides[: memref.rank - len(lanes)]
    for field in (memref.places[0].base, layout.offset, *outer):
        run.standing_assumption((field % math.prod(lanes)).eq(0), "a view splits a vector")


def _constant_global(run: Run, symbol: Operation) -> MemRef:
    type, initial = symbol.attribute("type", TypeAttr).type, symbol.attributes.get("initial_value")
    assert isinstance(type, MemRefType)
    name, sizes = f"@{symbol.string('sym_name')}", extents(run, type)
    outer, run.op = run.op, symbol
    try:
        if initial is None:
            values = run.input_tensor(InputKey(name), type.element, sizes)
        elif isinstance(initial, UnitAttr):
            values = run.tabulate(sizes, lambda _: run.uninitialised(type.element))
        else:
            literal = constant(run, initial, type)
            values = literal if isinstance(literal, Tensor) else boxed(literal)
    except Unsupported as unsupported:
        raise Unsupported(unsupported.subject, symbol.position) from None
    descriptor = any_layout(run, name, type, sizes)
    alignment = max(symbol.integer("alignment"), 1) if "alignment" in symbol.attributes else 1
    memref = allocate(
        run,
        "constant",
        type.element,
        descriptor,
        values.__getitem__,
        name=name,
        alignment=alignment,
    )
    run.op = outer
    return memref
