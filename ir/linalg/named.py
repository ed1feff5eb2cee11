"""What the custom form of a named linalg op leaves unsaid: its maps and its region."""

from attrs import evolve

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim
from mlir_prove.ir.attributes import ArrayAttr, DenseElements
from mlir_prove.ir.linalg.payloads import Payload
from mlir_prove.ir.linalg.table import DEFINITIONS
from mlir_prove.ir.operation import Operation, Region, Value
from mlir_prove.ir.shapes import element_of, rank_of
from mlir_prove.ir.types import I64, TensorType, VectorType

NAMED_OPS = frozenset(DEFINITIONS)

# These take an `indexing_maps` attribute in place of their usual maps.
WITH_OWN_MAPS = frozenset(
    f"linalg.{name}"
    for name in ("matmul", "batch_matmul", "batch_reduce_matmul", "elementwise", "contract")
)


def complete(op: Operation) -> Operation:
    """Adds the region and the default attributes that the generic form shows."""
    inputs, output = named_operands(op)
    attributes = op.attributes
    if op.name in WITH_OWN_MAPS:
        attributes = {**attributes, "indexing_maps": ArrayAttr(indexing_maps(op))}
    regions = op.regions
    if not any(region.blocks for region in regions):
        payload = Payload(op, [element_of(value.type) for value in (*inputs, output)])
        regions = (Region((payload.finish(DEFINITIONS[op.name].payload(payload)),)),)
    return evolve(op, attributes=attributes, regions=regions)


def named_operands(op: Operation) -> tuple[tuple[Value, ...], Value]:
    groups = op.operand_groups()
    if len(groups) != 2 or len(groups[1]) != 1:
        raise op.invalid("needs exactly one output")
    expected = DEFINITIONS[op.name].inputs
    if expected is not None and len(groups[0]) != expected:
        raise op.invalid(f"needs {expected} inputs, but has {len(groups[0])}")
    return groups[0], groups[1][0]


def indexing_maps(op: Operation) -> tuple[AffineMap, ...]:
    if op.name == "linalg.contract" or (
        op.name in WITH_OWN_MAPS
        and op.attributes.get("indexing_maps", ArrayAttr(())) != ArrayAttr(())
    ):
        return op.array("indexing_maps", AffineMap)
    definition = DEFINITIONS[op.name]
    if not definition.layouts:
        rank = rank_of(op.operands[-1].type)
        identity, scalar = AffineMap.identity(rank), AffineMap(rank, 0, ())
        spreads_scalars = op.name != "linalg.elementwise"
        return tuple(
            scalar if spreads_scalars and rank_of(value.type) == 0 else identity
            for value in op.operands
        )
    loops = {letter: Dim(position) for position, letter in enumerate(definition.loops)}
    first, *others = definition.layouts
    sliding = _sliding_indices(op, loops)
    return (
        AffineMap(len(loops), 0, tuple(sliding.get(letter, loops[letter]) for letter in first)),
        *(AffineMap(len(loops), 0, tuple(map(loops.__getitem__, layout))) for layout in others),
    )


def reductions(op: Operation, maps: tuple[AffineMap, ...]) -> tuple[bool, ...]:
    definition = DEFINITIONS[op.name]
    if definition.layouts:
        return tuple(letter not in definition.layouts[-1] for letter in definition.loops)
    if op.name == "linalg.contract":
        return tuple(Dim(loop) not in maps[-1].results for loop in range(maps[-1].dims))
    return (False,) * rank_of(op.operands[-1].type)


def _sliding_indices(op: Operation, loops: dict[str, Dim]) -> dict[str, AffineExpr]:
    windows = [letter for letter in loops if letter.isupper()]
    strides, dilations = (_steps(op, name, len(windows)) for name in ("strides", "dilations"))
    return {
        window.lower(): Binary(
            "+", _scaled(loops[window.lower()], stride), _scaled(loops[window], dilation)
        )
        for window, stride, dilation in zip(windows, strides, dilations, strict=True)
    }


def _scaled(loop: Dim, factor: int) -> AffineExpr:
    return loop if factor == 1 else Binary("*", loop, Constant(factor))


def _steps(op: Operation, name: str, count: int) -> tuple[int, ...]:
    # The convolutions without a layout in their name ignore these attributes.
    if not count or name not in op.attributes or op.name.count("_") == 1:
        return (1,) * count
    steps = op.attribute(name, DenseElements)
    if not (
        isinstance(steps.type, TensorType | VectorType)
        and (steps.type.shape, steps.type.element) == ((count,), I64)
    ):
        raise op.invalid(f"needs '{name}' to hold {count} values of type i64")
    values = tuple(
        int.from_bytes(steps.data[start : start + 8], "little", signed=True)
        for start in range(0, len(steps.data), 8)
    )
    return values * count if len(values) == 1 else values
