"""Arithmetic, on scalars and across tensors."""

from attrs import evolve

from mlir_prove.checker.fuzz.builder import FLOATS, INTEGERS, Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    I1,
    I32,
    INDEX,
    FloatType,
    IntegerType,
    MemRefType,
    TensorType,
    Type,
    VectorType,
)

_INTEGER_OPS = (
    "addi addi subi subi muli muli andi ori xori shli shrsi shrui minsi maxsi minui maxui "
    "divsi divui remsi remui ceildivsi ceildivui floordivsi"
)
_FLOAT_OPS = "addf addf subf subf mulf mulf divf remf maximumf minimumf maxnumf minnumf"
INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge"
FLOAT_PREDICATES = "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno"
_DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi"


def operand(b: Builder) -> Known:
    found = b.recent(lambda value: not isinstance(value.type, MemRefType))
    return found or b.scalar(b.element)


def with_element(value: Known, element: Type) -> Type:
    if isinstance(value.type, TensorType | VectorType):
        return evolve(value.type, element=element)
    return element


def width_of(element: Type) -> int:
    if isinstance(element, FloatType):
        return FORMATS[element.name].width
    return element.width if isinstance(element, IntegerType) else 64


def _other_than(b: Builder, value: Known, number: int) -> Known:
    is_it = b.define(f"arith.cmpi eq, {value}, {b.constant(number, value.type).typed}", I1)
    return b.define(f"arith.select {is_it}, {b.constant(1, value.type)}, {value.typed}", value.type)


def _guarded(b: Builder, op: str, rhs: Known) -> tuple[str, Known]:
    """An op and a second operand that leave nothing undefined or open."""
    width, is_division = width_of(rhs.element), op in _DIVISIONS.split()
    if op.endswith("numf"):
        return op.replace("num", "imum"), rhs
    if not is_division and not op.startswith("sh"):
        return op, rhs
    if not rhs.is_scalar or width == 1 or (is_division and width > 64):
        return "xori", rhs
    if not is_division:
        last = b.constant(width - 1, rhs.type)
        return op, b.define(f"arith.andi {rhs}, {last.typed}", rhs.type)
    rhs = _other_than(b, rhs, 0)
    return op, _other_than(b, rhs, -1) if op.endswith("si") else rhs


def combine(b: Builder, lhs: Known, rhs: Known, *, integer_ops: str = _INTEGER_OPS) -> Known:
    if isinstance(lhs.element, FloatType):
        op = b.op("arith.", _FLOAT_OPS)
        flags = f" fastmath<{b.one_of(['nnan', 'ninf'])}>" if b.chance(0.05) else ""
    else:
        op = b.op("arith.", integer_ops)
        can_overflow = op in ("addi", "subi", "muli", "shli") and b.chance(0.15)
        flags = f" overflow<{b.one_of(['nsw', 'nuw'])}>" if can_overflow else ""
        flags += " exact" * (op in ("divsi", "divui") and b.chance(0.1))
    if b.is_careful:
        guarded, rhs = _guarded(b, op, rhs)
        op, flags = guarded, flags * (lhs.is_scalar and guarded == op)
    return b.define(f"arith.{op} {lhs}, {rhs}{flags} : {lhs.spelt}", lhs.type, lhs.sizes)


def negate(b: Builder, value: Known) -> Known:
    is_float = isinstance(value.element, FloatType)
    op = b.one_of(["arith.negf", "math.absf"] if is_float else ["math.absi"])
    return b.define(f"{op} {value.typed}", value.type, value.sizes)


@makes("arith.", f"{_INTEGER_OPS} {_FLOAT_OPS}")
def binary(b: Builder) -> None:
    first = operand(b)
    second = b.scalar(first.type) if first.is_scalar else b.like(first)
    combine(b, *b.shuffled([first, second]))


def divide(b: Builder) -> None:
    combine(b, b.scalar(b.element), b.argument(b.element), integer_ops=_DIVISIONS)


@makes("", "arith.negf math.absf math.absi")
def unary(b: Builder) -> None:
    negate(b, operand(b))


def compare(b: Builder) -> Known:
    lhs = operand(b)
    is_float = isinstance(lhs.element, FloatType)
    predicate = b.one_of((FLOAT_PREDICATES if is_float else INTEGER_PREDICATES).split())
    text = f"arith.cmp{'f' if is_float else 'i'} {predicate}, {lhs}, {b.like(lhs).typed}"
    return b.define(text, with_element(lhs, I1), lhs.sizes)


@makes("arith.", "select")
def select(b: Builder) -> None:
    first = b.recent(lambda value: True) or b.scalar(b.element)
    second = b.like(first)
    condition = b.scalar(I1)
    if isinstance(first.type, TensorType | VectorType) and b.chance(0.3):
        condition = b.argument(with_element(first, I1), first.sizes)
    text = f"arith.select {condition}, {first}, {second} : {condition.spelt}, $"
    b.define_like(text, evolve(first, number=None, bound=None))


def _conversions(old: Type, new: Type) -> tuple[str, ...]:
    match old, new:
        case IntegerType(), IntegerType() if old != new:
            return ("trunci",) if new.width < old.width else ("extsi", "extui")
        case FloatType(), FloatType() if width_of(old) != width_of(new):
            return ("truncf",) if width_of(new) < width_of(old) else ("extf",)
        case IntegerType(), FloatType():
            return ("sitofp", "uitofp")
        case FloatType(), IntegerType():
            return ("fptosi", "fptoui")
        case (IntegerType(), _) | (_, IntegerType()) if INDEX in (old, new):
            return ("index_cast", "index_castui")
    raise DoesNotFit


@makes("arith.", "trunci extsi extui truncf extf sitofp uitofp fptosi fptoui")
@makes("arith.", "index_cast index_castui")
def convert(b: Builder) -> None:
    value, element = operand(b), b.one_of([*INTEGERS, *FLOATS, INDEX, INDEX, b.element, b.element])
    if value.element == element:
        raise DoesNotFit
    converted(b, value, element)


def converted(b: Builder, value: Known, element: Type) -> Known:
    if value.element == element:
        return value
    if value.type == INDEX and isinstance(element, FloatType):
        value = converted(b, value, I32)
    op, type_ = b.one_of(_conversions(value.element, element)), with_element(value, element)
    # A float may be out of an integer's range.
    if b.is_careful and (op.startswith("fpto") or ("fp" in op and width_of(value.element) > 64)):
        raise DoesNotFit
    return b.define(f"arith.{op} {value.typed} to {print_type(type_)}", type_, value.sizes)


def _expression(b: Builder, leaves: list[tuple[str, int]], depth: int) -> tuple[str, int]:
    if not depth or b.chance(0.2):
        return b.one_of(leaves)
    text, number = _expression(b, leaves, depth - 1)
    other, addend = _expression(b, leaves, depth - 1)
    k = b.one_of([1, 2, 2, 3, 4])
    return b.one_of(
        [
            (f"({text} + {other})", number + addend),
            (f"({text} - {other})", number - addend),
            (f"({text} + {k})", number + k),
            (f"({text} - {k})", number - k),
            (f"({text} * {k})", number * k),
            (f"({text} mod {k})", number % k),
            (f"({text} floordiv {k})", number // k),
            (f"({text} ceildiv {k})", -(-number // k)),
        ]
    )


def _is_numbered(value: Known) -> bool:
    return value.type == INDEX and value.number is not None


def affine(b: Builder) -> None:
    operands = [b.recent(_is_numbered) or b.index(b.extent()) for _ in range(2)]
    leaves = [(f"d{place}", value.number or 0) for place, value in enumerate(operands)]
    op = b.one_of(["apply", "apply", "min", "max"])
    texts, numbers = zip(
        *[_expression(b, leaves, 2) for _ in range(1 + (op != "apply"))], strict=True
    )
    text = f"affine.{op} affine_map<(d0, d1) -> ({listed(texts)})>({listed(operands)})"
    b.define(text, INDEX, number=min(numbers) if op == "min" else max(numbers))


STEPS = (binary, binary, unary, compare, select, convert, convert, affine)
