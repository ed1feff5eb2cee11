"""Making all spellings of an op read the same: as release 22 prints its generic form."""

from contextlib import suppress

from attrs import evolve

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import ArrayAttr, Attribute, DenseArray, DialectAttr, StringAttr
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax.draft import SEGMENTS, Draft, boolean
from mlir_prove.ir.syntax.old_spellings import upgrade
from mlir_prove.ir.syntax.unread import UnknownSyntax
from mlir_prove.ir.types import I32, I64

_MEMOIZED = "linalg.memoized_indexing_maps"
_NO_FASTMATH = DialectAttr("arith.fastmath", "none")
_MATH_ON_INTEGERS = ("math.absi", "math.ctlz", "math.cttz", "math.ctpop", "math.ipowi")


def _table(*rows: tuple[str, str, str, Attribute]) -> dict[str, dict[str, Attribute]]:
    table: dict[str, dict[str, Attribute]] = {}
    for dialect, ops, name, value in rows:
        for op in ops.split():
            table.setdefault(f"{dialect}.{op}", {})[name] = value
    return table


# Release 22 prints these even when the text left them out.
_IMPLIED = _table(
    ("arith", "addf subf mulf divf remf negf cmpf", "fastmath", _NO_FASTMATH),
    ("arith", "maximumf minimumf maxnumf minnumf", "fastmath", _NO_FASTMATH),
    ("arith", "addi subi muli shli trunci", "overflowFlags", DialectAttr("arith.overflow", "none")),
    ("ub", "poison", "value", DialectAttr("ub.poison")),
    ("vector", "reduction", "fastmath", _NO_FASTMATH),
    ("vector", "contract outerproduct", "kind", DialectAttr("vector.kind", "add")),
    ("vector", "print", "punctuation", DialectAttr("vector.punctuation", "newline")),
)

# These say no more than their absence does.
_REDUNDANT = _table(
    ("affine", "linearize_index", "disjoint", boolean(False)),
    ("arith", "extf truncf scaling_extf scaling_truncf", "fastmath", _NO_FASTMATH),
    ("linalg", "pack unpack", "outer_dims_perm", DenseArray(I64, ())),
    ("memref", "load store", "nontemporal", boolean(False)),
    ("vector", "load store", "nontemporal", boolean(False)),
)


def normalise(op: Draft) -> None:
    upgrade(op)
    for name in op.attributes.conflicts:
        # Which one a custom form keeps is up to that op's parser.
        raise UnknownSyntax(op.name, op.position, f"a second value for '{name}'")
    attributes = op.attributes
    for name, value in _implied(op.name).items():
        attributes.setdefault(name, value)
    for name, value in _REDUNDANT.get(op.name, {}).items():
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


def _implied(name: str) -> dict[str, Attribute]:
    if name.startswith("math.") and name not in _MATH_ON_INTEGERS:
        return {"fastmath": _NO_FASTMATH}
    return _IMPLIED.get(name, {})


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
