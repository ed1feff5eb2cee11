"""The LLVM dialect. A few rules are LLVM's own, which MLIR leaves until it translates."""

from mlir_prove.ir.aggregates import member_type
from mlir_prove.ir.attributes import (
    DYNAMIC_INDEX,
    ArrayAttr,
    Attribute,
    DenseElements,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    TypeAttr,
)
from mlir_prove.ir.operation import Value
from mlir_prove.ir.schema import cases_of, group_of, type_of
from mlir_prove.ir.schema.constraints import constraint
from mlir_prove.ir.shapes import product, scalar_of, shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    I1,
    ArrayType,
    FloatType,
    IntegerType,
    LlvmFunctionType,
    PointerType,
    StructType,
    Type,
    VectorType,
)
from mlir_prove.ir.verifier.control_flow import check_blocks
from mlir_prove.ir.verifier.dialects.arith import check_width, width
from mlir_prove.ir.verifier.dialects.cf import check_switch
from mlir_prove.ir.verifier.dialects.func import check_call, check_function, signature
from mlir_prove.ir.verifier.dialects.llvm_intrinsics import with_lanes_of
from mlir_prove.ir.verifier.rules import Checked, checks_of

checks = checks_of("llvm")
checks("switch")(check_switch)


# Symbols


@checks("func")
def _function(op: Checked) -> None:
    type_ = signature(op)
    op.require(len(type_.results) <= 1, "can have only one result")
    _require_storable(op, *type_.inputs, *type_.results)
    check_function(op, "llvm.return")
    is_external = cases_of(op, "linkage")[0] in ("external", "extern_weak")
    op.require(op.regions[0].blocks or is_external, "has no body, so it must be external")


@checks("mlir.global")
def _global(op: Checked) -> None:
    type_, value = op.attribute("global_type", TypeAttr).type, op.attributes.get("value")
    _require_storable(op, type_)
    if isinstance(value, StringAttr):
        op.same_type("its type", type_, _text_type(value))
    if op.regions[0].blocks:
        op.require(value is None, "cannot have both a value and a region")
        op.block(0)
        check_blocks(op, "llvm.return", (type_,))


@checks("call")
def _call(op: Checked) -> None:
    arguments = group_of(op, "callee_operands")
    if "callee" not in op.attributes:
        op.require(arguments, "needs a callee or a pointer to one")
        op.admitted("pointer", arguments[:1])
    if "var_callee_type" in op.attributes:
        callee = op.attribute("var_callee_type", TypeAttr).type
        if not (isinstance(callee, LlvmFunctionType) and callee.variadic):
            raise op.invalid("needs 'var_callee_type' to be a variadic function type")
        check_call(op, callee)


@checks("call intr.assume")
def _bundles(op: Checked) -> None:
    sizes = op.integers("op_bundle_sizes")
    tags = op.array("op_bundle_tags", StringAttr) if "op_bundle_tags" in op.attributes else ()
    fits = sum(sizes) == len(group_of(op, "op_bundle_operands")) and min(sizes, default=0) >= 0
    op.require(fits and len(tags) == len(sizes), "needs a tag and operands for each bundle")


def _require_storable(op: Checked, *types: Type) -> None:
    for type_ in types:
        fits = constraint("llvm & storable").admits(type_)
        op.require(fits, f"needs an LLVM type with values, not {print_type(type_)}")


# Constants


@checks("mlir.constant")
def _constant(op: Checked) -> None:
    type_ = op.result.type
    fits = _can_hold(type_, op.attributes["value"])
    op.require(fits, f"has a value that does not fit {print_type(type_)}")


def _can_hold(type_: Type, value: Attribute) -> bool:
    match value, type_:
        case OpaqueAttr(), _:
            return True
        case StringAttr(), _:
            return type_ == _text_type(value)
        case IntegerAttr(type=held) | FloatAttr(type=held), _:
            return _can_hold_scalar(type_, held)
        case DenseElements(held, data), VectorType() | ArrayType():
            count, scalar = _flattened(type_)
            is_splat = len(data) * 8 < width(held) + 8
            fits = is_splat if count is None else count == product(shape_of(held))
            return fits and _can_hold_scalar(scalar, scalar_of(held))
        case ArrayAttr(members), StructType(fields):
            return [getattr(member, "type", None) for member in members] == list(fields)
        case ArrayAttr(members), ArrayType(length):
            return len(members) == length
    return False


def _can_hold_scalar(type_: Type, held: Type) -> bool:
    """An integer may change its width. A float that LLVM lacks is held as its bits."""
    if isinstance(held, FloatType):
        return type_ in (held, IntegerType(width(held)))
    return isinstance(type_, IntegerType) or not constraint("integer | index").admits(held)


def _flattened(type_: Type) -> tuple[int | None, Type]:
    """How many scalars it holds, unless it is scalable, and their type."""
    if isinstance(type_, ArrayType):
        count, scalar = _flattened(type_.element)
        return count and count * type_.length, scalar
    if isinstance(type_, VectorType):
        return None if type_.scalable_axes else product(type_.shape), type_.element
    return 1, type_


def _text_type(text: StringAttr) -> Type:
    return ArrayType(len(text.value.encode(errors="surrogateescape")), IntegerType(8))


# Casts and lanes


def _lanes(type_: Type) -> object:
    return (type_.shape, type_.scalable_axes) if isinstance(type_, VectorType) else None


def _require_same_lanes(op: Checked, *values: Value) -> None:
    op.require(len({_lanes(value.type) for value in values}) <= 1, "needs equally many lanes")


@checks("addrspacecast fptosi fptoui inttoptr ptrtoint sitofp uitofp intr.ptrmask")
@checks("sext zext fpext trunc fptrunc")
def _cast(op: Checked) -> None:
    _require_same_lanes(op, *op.operands, *op.results)


checks("sext zext fpext")(check_width("wider than"))
checks("trunc fptrunc")(check_width("narrower than"))


@checks("bitcast")
def _bitcast(op: Checked) -> None:
    source, target = op.source.type, op.result.type
    if any(isinstance(scalar_of(type_), PointerType) for type_ in (source, target)):
        op.same_type("its result", target, source)
    elif all(isinstance(scalar_of(t), IntegerType | FloatType) for t in (source, target)):
        sizes = {
            (width(t) * (product(shape_of(t)) or 1), constraint("scalable_vector").admits(t))
            for t in (source, target)
        }
        op.require(len(sizes) == 1, "needs a result as wide as its operand")


@checks("select")
def _select(op: Checked) -> None:
    if op.source.type != I1:
        _require_same_lanes(op, *op.operands)


@checks("shufflevector")
def _shuffle(op: Checked) -> None:
    source, mask = op.source.type, op.integers("mask")
    assert isinstance(source, VectorType)
    result = VectorType((len(mask),), source.element, source.scalable_axes)
    op.same_type("its result", op.result.type, result)
    lanes = 1 if source.scalable_axes else 2 * source.shape[0]
    op.require(all(-1 <= lane < lanes for lane in mask), "has a mask that names no lane")


@checks(" ".join(f"intr.{s}{name}.with.overflow" for s in "su" for name in ("add", "sub", "mul")))
def _with_overflow(op: Checked) -> None:
    type_ = op.source.type
    op.same_type(op.operands[1].name, op.operands[1].type, type_)
    op.same_type("its result", op.result.type, StructType((type_, with_lanes_of(type_, I1))))


@checks("intr.masked.load intr.masked.store intr.masked.gather intr.masked.scatter")
@checks("intr.masked.expandload intr.masked.compressstore")
def _masked(op: Checked) -> None:
    vectors = [value for value in (*op.operands, *op.results) if isinstance(value.type, VectorType)]
    _require_same_lanes(op, *vectors)
    if op.results and len(op.operands) > 2:
        op.same_type(op.operands[2].name, op.operands[2].type, op.result.type)


# Members and addresses


@checks("extractvalue insertvalue")
def _member(op: Checked) -> None:
    container = type_of(op, "container")
    if not (member := member_type(container, op.integers("position"))):
        raise op.invalid(f"has a position that does not fit {print_type(container)}")
    op.same_type("the member", (*op.operands, *op.results)[1].type, member)


@checks("getelementptr")
def _element_pointer(op: Checked) -> None:
    flags = cases_of(op, "noWrapFlags")
    op.require(("inbounds_flag" in flags) == ("inbounds" in flags), "has an unknown noWrapFlags")
    base, *dynamic = op.operands
    op.same_type("its result's pointer", scalar_of(op.result.type), scalar_of(base.type))
    vectors = [value for value in op.operands if isinstance(value.type, VectorType)]
    _require_same_lanes(op, *(vectors or [base]), *op.results)
    type_ = op.attribute("elem_type", TypeAttr).type
    for index in op.mixed("rawConstantIndices", tuple(dynamic), DYNAMIC_INDEX)[1:]:
        if isinstance(type_, ArrayType | VectorType):
            type_ = type_.element
        elif member := isinstance(index, int) and member_type(type_, [index]):
            type_ = member
        else:
            raise op.invalid(f"has an index that names no member of {print_type(type_)}")
