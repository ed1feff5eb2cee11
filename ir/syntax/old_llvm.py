"""Rewriting the LLVM dialect's ops, of any release, as release 22 has them."""

from mlir_prove.ir.attributes import DenseArray, DialectAttr, IntegerAttr, TypeAttr, UnitAttr
from mlir_prove.ir.operation import SEGMENTS
from mlir_prove.ir.schema import AttributeSchema, schema_of
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.elements import list_words
from mlir_prove.ir.syntax.llvm_types import TYPED_POINTER
from mlir_prove.ir.syntax.unread import UnknownSyntax
from mlir_prove.ir.types import I32, I64, LlvmFunctionType, OpaqueType


def upgrade(op: Draft) -> None:
    if not (schema := schema_of(op.name)):
        return
    attributes = op.attributes
    held = [value.type for value in attributes.values() if isinstance(value, TypeAttr)]
    for type in (*[value.type for value in op.operands], *op.results, *held):
        if isinstance(type, OpaqueType) and TYPED_POINTER.search(type.text):
            raise UnknownSyntax(op.name, op.position, "a typed pointer")
    if "overflowFlags" in schema.attributes:
        _number_flags(op, schema.attributes["overflowFlags"])
    if "op_bundle_sizes" in schema.attributes and "op_bundle_sizes" not in attributes:
        _without_bundles(op, len(schema.operands) if schema.has_segments else 0)
    if "unnamed_addr" in schema.attributes:
        attributes.setdefault("unnamed_addr", IntegerAttr(0, I64))
    if op.name == "llvm.alloca" and attributes.get("alignment") == IntegerAttr(0, I64):
        del attributes["alignment"]
    if op.name == "llvm.call" and "callee_type" in op.properties:
        _callee_type(op)
    if op.name == "llvm.getelementptr" and "inbounds" in op.properties:
        _inbounds(op, schema.attributes["noWrapFlags"])


def _number_flags(op: Draft, declared: AttributeSchema) -> None:
    written = op.attributes.get(declared.name)
    if isinstance(written, DialectAttr) and written.name == "llvm.overflow" and declared.enum:
        words, cases = set(list_words(written.body or "")), declared.enum.cases
        if words <= cases.keys():
            op.attributes.replace(declared.name, IntegerAttr(sum(cases[w] for w in words), I32))


def _without_bundles(op: Draft, groups: int) -> None:
    """Since release 20, a call has one more group of operands."""
    op.attributes["op_bundle_sizes"] = DenseArray(I32, ())
    segments = op.attributes.get(SEGMENTS, DenseArray(I32, (len(op.operands),)))
    if isinstance(segments, DenseArray) and len(segments.values) == groups - 1:
        op.attributes.replace(SEGMENTS, DenseArray(I32, (*segments.values, 0)))


def _callee_type(op: Draft) -> None:
    """Release 18 gave every call the type that only a variadic one needs."""
    held = op.attributes["callee_type"]
    if isinstance(held, TypeAttr) and isinstance(held.type, LlvmFunctionType):
        del op.attributes["callee_type"]
        if held.type.variadic:
            op.attributes["var_callee_type"] = held


def _inbounds(op: Draft, flags: AttributeSchema) -> None:
    if flags.enum and op.attributes["inbounds"] == UnitAttr():
        del op.attributes["inbounds"]
        op.attributes[flags.name] = flags.enum.value("inbounds")
