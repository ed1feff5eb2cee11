"""Arbitrary values and buffers for arguments, globals and the results of external calls.

Inputs are keyed by the name of their parameter, so the two sides get the same ones.
"""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen

from mlir_prove.ir.attributes import Attribute, DialectAttr, IntegerAttr, StringAttr
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import LanesType, MemRefType, TensorType, Type, VectorType
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.memory.allocation import allocate, create_slots
from mlir_prove.semantics.memory.layouts import (
    end_of,
    laid_out,
    moderate,
    plainly_distinct,
    promise_room,
)
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state import world
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import UNBOUNDED, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import Index, Leaf, element_of
from mlir_prove.semantics.values.indexing import IDENTITY
from mlir_prove.semantics.values.memrefs import Allocation, Descriptor, Kind, MemRef, Place

DEFAULT_EXTENT = 2

_ENUMS = ("amdgpu.address_space", "gpu.address_space", "nvvm.memory_space", "spirv.storage_class")


@frozen
class Parameter:
    """An argument or a mutable global (named `@...`) as one side declares it.

    A buffer that `holds` a tensor of the source, or is an `out` parameter, aliases nothing.
    `sized_by` is the type that fixes its extents on both sides. A protected one is not written.
    """

    name: str
    type: Type
    sized_by: Type
    role: Literal["plain", "holds", "out"] = "plain"
    is_protected: bool = False

    @property
    def is_shared(self) -> bool:
        return isinstance(self.type, MemRefType) and self.role == "plain"

    @property
    def kind(self) -> Kind:
        return "global" if self.name.startswith("@") else "argument"


def alias_classes(parameters: Sequence[Parameter]) -> list[list[Parameter]]:
    """The groups of buffers that may overlap. Two globals never do."""
    classes: dict[object, list[Parameter]] = {}
    types = [p.type for p in parameters if p.is_shared and isinstance(p.type, MemRefType)]
    _require_one_spelling({type.memory_space for type in types})
    for parameter in parameters:
        if parameter.is_shared and isinstance(parameter.type, MemRefType):
            space = parameter.type.memory_space
            key = (parameter.type.element, space.value if isinstance(space, IntegerAttr) else space)
            vector = parameter.type.vector if isinstance(parameter.type, LanesType) else None
            classes.setdefault((key, vector), []).append(parameter)
    return [
        group
        for group in classes.values()
        if len(group) > 1 and any(member.kind == "argument" for member in group)
    ]


def _require_one_spelling(spaces: set[Attribute | None]) -> None:
    """A dialect's attribute is kept as text, and two texts may name one memory space."""
    texts = [s for s in spaces if not isinstance(s, IntegerAttr | None)]
    if len(texts) > 1 and not all(map(_has_one_spelling, texts)):
        raise Unsupported("buffers in memory spaces that may be one and the same")


def _has_one_spelling(space: Attribute) -> bool:
    if isinstance(space, DialectAttr):
        return space.name in _ENUMS and (space.body or "").isidentifier()
    return isinstance(space, StringAttr)


def sizes_of(run: RunState, name: str, type: Type, at: Index = ()) -> list[Term]:
    if isinstance(type, VectorType):
        return extents(run, type)
    if isinstance(type, TensorType | MemRefType) and type.shape is None:
        raise Unsupported("an unranked result of an external function")
    sizes = [
        run.input_size(InputKey(name, "size", axis), 0, DEFAULT_EXTENT, at)
        if size is None
        else integer(size)
        for axis, size in enumerate(shape_of(type))
    ]
    run.assume_moderate(product(sizes))
    for size, static in zip(sizes, shape_of(type), strict=True) if run.modelling.non_empty else ():
        if static is None:
            run.standing_assumption(size >= 1, f"{name} is empty")
    return sizes


def any_layout(
    run: RunState, name: str, type: MemRefType, sizes: Index, at: Index = ()
) -> Descriptor:
    """A descriptor that `type` permits. Its open strides are positive unless it is empty."""

    def open_field(axis: int | None, dense: Term) -> Term:
        if axis is None:
            return run.input_size(InputKey(name, "offset"), 0, dense, at)
        return world.stride(run, name, axis, sizes, dense, at)

    descriptor = laid_out(type, sizes, open_field)
    run.check_distinct(name, descriptor)
    return moderate(run, descriptor)


def arbitrary(run: RunState, name: str, type: Type, at: Index = ()) -> Leaf:
    """Any value of `type`. A memref is a buffer of its own."""
    sizes = sizes_of(run, name, type, at)
    values = run.input_tensor(InputKey(name), element_of(type), sizes, at)
    if isinstance(type, MemRefType):
        descriptor = any_layout(run, name, type, sizes, at)
        return allocate(run, "heap", type.element, descriptor, values.__getitem__)
    return values if isinstance(type, TensorType | VectorType) else values.element


def symbolic_buffers(run: RunState, buffers: dict[Parameter, Descriptor]) -> dict[str, Leaf]:
    """Each buffer in a slot of its own, or those that may alias in one heap."""
    groups = alias_classes(list(buffers)) if run.modelling.aliasing else []
    heaps = {member: InputKey(group[0].name, in_heap=True) for group in groups for member in group}
    placed: dict[str, Leaf] = {}
    shared = [parameter for parameter in buffers if parameter.is_shared]
    for parameter, descriptor in buffers.items():
        is_flat = (run.modelling.flat or run.modelling.addresses) and parameter.is_shared
        if parameter in heaps or is_flat or not plainly_distinct(descriptor):
            if not parameter.is_shared:
                raise Inexpressible(f"the layout of {parameter.name} may overlap itself")
            number = shared.index(parameter)
            placed[parameter.name] = _by_address(run, parameter, descriptor, number, heaps)
        else:
            placed[parameter.name] = on_grid(run, parameter, descriptor)
    return placed


def on_grid(run: RunState, parameter: Parameter, descriptor: Descriptor) -> MemRef:
    name, element = parameter.name, element_of(parameter.type)
    capacity = world.capacity(run, name, end_of(descriptor))
    pointer = run.input_pointer(InputKey(name, "address"))
    allocation = Allocation(name, parameter.kind, element, name, capacity, pointer, descriptor)
    if not parameter.is_shared:
        promise_room(run, descriptor)
    allocation = evolve(allocation, is_protected=parameter.is_protected)
    held = run.input_tensor(InputKey(name), element, descriptor.sizes)
    create_slots(run, allocation, descriptor.sizes, held.__getitem__)
    return MemRef(element, descriptor, (Place(allocation, embedding=IDENTITY),))


def _by_address(
    run: RunState,
    parameter: Parameter,
    descriptor: Descriptor,
    number: int,
    heaps: dict[Parameter, InputKey],
) -> MemRef:
    name, element = parameter.name, element_of(parameter.type)
    is_global = parameter.kind == "global"
    base = ZERO if is_global else run.input_size(InputKey(name, "base"), 0, 0)
    end = base + end_of(descriptor)
    capacity = end if is_global else world.capacity(run, name, end)
    owner = heaps.get(parameter, InputKey(name))
    slot = str(owner)
    allocation = Allocation(
        name, parameter.kind, element, slot, capacity, run.input_pointer(InputKey(name, "address"))
    )
    if parameter in heaps:
        which = (
            integer(number)
            if is_global
            else run.input_size(InputKey(name, "allocation"), 0, number)
        )
        pointer = run.input_pointer(evolve(owner, part="address"), [which])
        allocation = evolve(allocation, identity=(which,), pointer=pointer)
    shape = [UNBOUNDED] * (len(allocation.identity) + 1)
    held = run.input_tensor(evolve(owner, part="memory"), element, shape)
    create_slots(run, allocation, shape, held.__getitem__)
    return MemRef(element, descriptor, (Place(allocation, base),))
