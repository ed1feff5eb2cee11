"""Making all spellings of an op read the same: as release 22 prints its generic form."""

from contextlib import suppress
from functools import cache

from attrs import evolve

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    DenseElements,
    DialectAttr,
    StringAttr,
)
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import SEGMENTS, Block, Operation, Region
from mlir_prove.ir.schema import AttributeSchema, schema_of
from mlir_prove.ir.syntax import old_tosa
from mlir_prove.ir.syntax.draft import Draft, boolean
from mlir_prove.ir.syntax.old_spellings import upgrade
from mlir_prove.ir.syntax.unread import UnknownSyntax
from mlir_prove.ir.types import I32

_MEMOIZED = "linalg.memoized_indexing_maps"


def normalise(op: Draft) -> None:
    upgrade(op)
    if op.name.startswith("tosa."):
        old_tosa.upgrade(op)
    elif op.name.startswith("llvm."):
        from mlir_prove.ir.syntax import old_llvm  # Most files have none.

        old_llvm.upgrade(op)
    # MLIR builds the region of a custom linalg op from its dictionary, and not its properties.
    in_both = sorted(op.attributes.repeated.intersection(op.properties) - {SEGMENTS})
    for name in (*op.attributes.conflicts, *in_both):
        # Which one a custom form keeps is up to that op's parser.
        raise UnknownSyntax(op.name, op.position, f"a second value for '{name}'")
    for name in ("strides", "dilations", "case_values"):
        value = op.attributes.get(name)
        if isinstance(value, DenseElements) and not value.spelt_dense:
            # MLIR drops it without a word, or refuses it.
            raise UnknownSyntax(op.name, op.position, f"a '{name}' that is not dense")
    attributes = op.attributes
    for name, value in _implied(op.name).items():
        attributes.setdefault(name, value)
    for name, value in _redundant(op.name).items():
        if attributes.get(name) == value:
            del attributes[name]
    if op.name in ("memref.alloc", "memref.alloca") and not op.operands:
        attributes.setdefault(SEGMENTS, DenseArray(I32, (0, 0)))
    if op.name.startswith(("linalg.", "vector.")):
        _drop_memoized_maps(op)
        _name_iterator_types(op)
        if op.name in ("vector.transfer_read", "vector.transfer_write"):
            _assume_out_of_bounds(op)


def completed(op: Operation) -> Operation:
    """Adds what the name of a linalg op implies."""
    if not op.name.startswith("linalg."):
        return op
    from mlir_prove.ir.linalg.named import NAMED_OPS, complete  # Its tables would slow every start.

    if op.name not in NAMED_OPS:
        return op
    whole = complete(op)
    if whole.regions == op.regions:
        return whole
    payload = tuple(
        evolve(step, attributes={**_implied(step.name), **step.attributes})
        for step in whole.body.operations
    )
    return evolve(whole, regions=(Region((Block(whole.body.arguments, payload),)),))


def _declared(name: str) -> list[AttributeSchema]:
    return list(schema.attributes.values()) if (schema := schema_of(name)) else []


@cache
def _implied(name: str) -> dict[str, Attribute]:
    """Release 22 prints these even when the text left them out."""
    return {a.name: a.default for a in _declared(name) if a.default and not a.optional}


@cache
def _redundant(name: str) -> dict[str, Attribute]:
    """These say no more than their absence does: false, an empty list, or no flags."""
    values: dict[str, Attribute] = {}
    for declared in _declared(name):
        if declared.bare and declared.kind == "unit":
            values[declared.name] = boolean(False)
        elif declared.optional and declared.default and declared.kind in ("boolean", "integers"):
            values[declared.name] = declared.default
        elif declared.optional and declared.enum and declared.enum.flags and not declared.default:
            values[declared.name] = declared.enum.value("none")
    return values


def _drop_memoized_maps(op: Draft) -> None:
    if (memoized := op.attributes.pop(_MEMOIZED, None)) is None:
        return
    from mlir_prove.ir.linalg.memoized import is_stale

    # An op too broken to have maps is the verifier's to report.
    with suppress(InvalidIR):
        if is_stale(memoized, op.finish()):
            raise UnknownSyntax(op.name, op.position, f"a stale '{_MEMOIZED}'")


def _name_iterator_types(op: Draft) -> None:
    """The custom forms write them as strings."""
    written = op.attributes.get("iterator_types")
    if op.name in ("linalg.generic", "vector.contract") and isinstance(written, ArrayAttr):
        name = f"{op.name.partition('.')[0]}.iterator_type"
        kinds = tuple(
            DialectAttr(name, kind.value)
            if isinstance(kind, StringAttr) and kind.value.isidentifier()
            else kind
            for kind in written.elements
        )
        op.attributes.replace("iterator_types", ArrayAttr(kinds))


def _assume_out_of_bounds(op: Draft) -> None:
    if isinstance(permutation := op.attributes.get("permutation_map"), AffineMap):
        op.attributes.setdefault(
            "in_bounds", ArrayAttr((boolean(False),) * len(permutation.results))
        )
