"""The rules that an op's schema states."""

from collections.abc import Mapping, Sequence

from mlir_prove.ir.attributes import ArrayAttr, DenseElements, FloatAttr, IntegerAttr
from mlir_prove.ir.operation import Value, types_of
from mlir_prove.ir.schema import AttributeSchema, OpSchema
from mlir_prove.ir.schema.ops import split
from mlir_prove.ir.schema.relations import Derivation, Match
from mlir_prove.ir.shapes import Shaped, product, shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import VectorType
from mlir_prove.ir.verifier.rules import Checked

Groups = Mapping[str, Sequence[Value]]


def check_declared(op: Checked, schema: OpSchema) -> None:
    groups = schema.operands_of(op) | schema.results_of(op)
    for group in (*schema.operands, *schema.results):
        op.admitted(group.constraint, groups[group.name])
    for declared in schema.attributes.values():
        _check_attribute(op, schema, declared)
    split(op, "successors", op.successors, schema.successors)
    _check_regions(op, schema)
    _check_traits(op, schema.traits)
    for match in schema.matches:
        _check_match(op, match, groups)
    for derivation in schema.derives:
        _check_derivation(op, derivation, groups)


def _check_attribute(op: Checked, schema: OpSchema, declared: AttributeSchema) -> None:
    name, value = declared.name, op.attributes.get(declared.name)
    if value is None or not declared.is_of_kind(value):
        # MLIR's hand-written parsers drop an optional attribute that is of the wrong kind.
        is_absent = value is None or not (schema.format or name in op.properties)
        fits = is_absent and not declared.required
        of_type = f" and type {print_type(declared.type)}" if declared.type else ""
        op.require(fits, f"needs an attribute '{name}' of kind {declared.kind}{of_type}")
    elif declared.enum:
        for part in value.elements if isinstance(value, ArrayAttr) else (value,):
            op.require(declared.enum.words(part) is not None, f"has an unknown {name}")
    elif declared.kind in ("integer", "integers"):
        numbers = [value.value] if isinstance(value, IntegerAttr) else op.integers(name)
        if broken := declared.broken_limit(numbers):
            raise op.invalid(f"needs '{name}' to be {broken}")


def _check_regions(op: Checked, schema: OpSchema) -> None:
    regions = split(op, "regions", op.regions, schema.regions)
    placed = ((part, region) for part in schema.regions for region in regions[part.name])
    for number, (part, region) in enumerate(placed):
        op.require(len(region.blocks) >= part.least_blocks, f"needs a block in region {number}")
        if part.most_blocks == 1 or "SingleBlock" in schema.traits:
            op.require(len(region.blocks) <= 1, "allows only one block in a region")
        for block in region.blocks[:1]:
            if "NoRegionArguments" in schema.traits:
                op.block(number)
            if schema.terminator:
                ends_well = block.operations and block.operations[-1].name == schema.terminator
                op.require(ends_well, f"needs its block to end in '{schema.terminator}'")


def _check_traits(op: Checked, traits: frozenset[str]) -> None:
    """Unlike a match, most of these let a dynamic size stand for a static one."""
    values = (*op.operands, *op.results)
    if all(value.type == values[0].type for value in values[1:]):
        return
    if traits & {"SameOperandsAndResultType", "SameOperandsAndResultElementType"}:
        op.same_element(*values)
    if "SameOperandsElementType" in traits:
        op.same_element(*op.operands)
    if traits & {"SameOperandsAndResultType", "SameOperandsAndResultShape"}:
        alike = len({isinstance(value.type, Shaped) for value in values}) == 1
        op.require(alike, "cannot mix scalars, tensors and vectors")
        op.fitting_shapes(*values)
    if "SameOperandsShape" in traits:
        op.fitting_shapes(*op.operands)
    if "Elementwise" in traits:
        # A scalar operand stands for each element.
        shaped = [*(value for value in op.operands if isinstance(value.type, Shaped)), *op.results]
        alike = len(set(map(_container, shaped))) <= 1
        op.require(alike, "cannot mix scalars, tensors and vectors")
        op.fitting_shapes(*shaped)
    if "SameTypeOperands" in traits:
        _same_types(op, op.operands)


def _container(value: Value) -> object:
    if isinstance(value.type, VectorType):
        return value.type.scalable_axes
    return type(value.type) if isinstance(value.type, Shaped) else None


def _called(op: Checked, value: Value) -> str:
    return "its result" if op.results == (value,) else value.name


def _same_types(op: Checked, values: Sequence[Value]) -> None:
    for value in values[1:]:
        op.same_type(_called(op, value), value.type, values[0].type)


def _check_match(op: Checked, match: Match, groups: Groups) -> None:
    values = [value for name in match.names for value in groups.get(name) or _constant(op, name)]
    if match.aspect == "type":
        _same_types(op, values)
    elif match.aspect == "element":
        op.same_element(*values)
    for value in values[1:]:
        shape = shape_of(values[0].type)
        if match.aspect == "rank":
            op.same_count(f"axes of {value.name}", len(shape_of(value.type)), len(shape))
        elif match.aspect == "shape":
            op.same_shape(value, shape)


def _constant(op: Checked, name: str) -> list[Value]:
    """An attribute with a type takes part in a match as a value does."""
    found = op.attributes.get(name)
    if isinstance(found, IntegerAttr | FloatAttr | DenseElements):
        return [Value(f"'{name}'", found.type)]
    return []


def _check_derivation(op: Checked, derivation: Derivation, groups: Groups) -> None:
    sources, targets = groups[derivation.source], groups[derivation.target]
    op.admitted(derivation.needs, sources)
    if derivation.rule == "elements":
        op.same_count("elements", len(targets), product(shape_of(sources[0].type)) or 0)
    if sources or not derivation.spreads:
        expected = derivation.types(types_of(sources), len(targets))
        op.same_count(f"values in '{derivation.target}'", len(targets), len(expected))
        for value, type_ in zip(targets, expected, strict=True):
            op.same_type(_called(op, value), value.type, type_)
