from mlir_prove.ir.attributes import DenseElements, FloatAttr, IntegerAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax.attribute_printer import print_attribute
from mlir_prove.ir.syntax.clauses import FASTMATH, Choice, Flags, NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.types import I1, I32

DIALECT = Dialect()

_BINARY = "lhs=result rhs=result -> result"
_COMPARISON = "lhs rhs=lhs -> result=bool(lhs)"
_FAST = "(? fastmath$fastmath?)"
_WRAP = "(? overflow$overflowFlags?)"
_CAST = " attrs : type(in) to type(out)"
_OVERFLOW = Flags("arith.overflow")
_ROUNDING = Choice("to_nearest_even downward upward toward_zero to_nearest_away", I32)

DIALECT.declare(
    "addf subf mulf divf remf maximumf minimumf maxnumf minnumf maxf minf",
    _BINARY,
    f"%lhs, %rhs{_FAST} attrs : type(result)",
    fastmath=FASTMATH,
)
DIALECT.declare("negf", "in=out -> out", f"%in{_FAST} attrs : type(out)", fastmath=FASTMATH)
DIALECT.declare(
    "addi subi muli shli",
    _BINARY,
    f"%lhs, %rhs{_WRAP} attrs : type(result)",
    overflowFlags=_OVERFLOW,
)
DIALECT.declare(
    "divsi divui shrsi shrui", _BINARY, "%lhs, %rhs flag(exact=isExact) attrs : type(result)"
)
DIALECT.declare(
    "andi ori xori ceildivsi ceildivui floordivsi remsi remui maxsi maxui minsi minui",
    _BINARY,
    "%lhs, %rhs attrs : type(result)",
)
DIALECT.declare(
    "addui_extended", "lhs=sum rhs=sum -> sum carry", "%lhs, %rhs attrs : type(sum), type(carry)"
)
DIALECT.declare(
    "mulsi_extended mului_extended",
    "lhs rhs=lhs -> low=lhs high=lhs",
    "%lhs, %rhs attrs : type(lhs)",
)
DIALECT.declare(
    "cmpi",
    _COMPARISON,
    "$predicate, %lhs, %rhs attrs : type(lhs)",
    predicate=Choice("eq ne slt sle sgt sge ult ule ugt uge"),
)
DIALECT.declare(
    "cmpf",
    _COMPARISON,
    f"$predicate, %lhs, %rhs{_FAST} attrs : type(lhs)",
    predicate=Choice("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"),
    fastmath=FASTMATH,
)
DIALECT.declare(
    "bitcast extsi extui fptosi fptoui sitofp uitofp index_cast index_castui",
    "in -> out",
    f"%in{_CAST}",
)
DIALECT.declare("trunci", "in -> out", f"%in{_WRAP}{_CAST}", overflowFlags=_OVERFLOW)
DIALECT.declare("extf", "in -> out", f"%in{_FAST}{_CAST}", fastmath=FASTMATH)
DIALECT.declare(
    "truncf",
    "in -> out",
    f"%in(? $roundingmode?){_FAST}{_CAST}",
    roundingmode=_ROUNDING,
    fastmath=FASTMATH,
)
DIALECT.declare(
    "scaling_extf scaling_truncf",
    "in scale -> out",
    f"%in, %scale(? $roundingmode?){_FAST} attrs : type(in), type(scale) to type(out)",
    roundingmode=_ROUNDING,
    fastmath=FASTMATH,
)
DIALECT.declare(
    "select",
    "condition=i1 yes=result no=result -> result",
    "%condition, %yes, %no attrs : type(result)",
)


@DIALECT.reads("select")
def read_select(reader: Reader, op: Draft) -> None:
    """A shaped condition has its type written first."""
    uses = reader.uses()
    op.attributes |= reader.dictionary()
    first = reader.colon().type()
    condition, result = (first, reader.type()) if reader.accept(",") else (I1, first)
    op.operands = reader.values(uses, [condition, result, result])
    op.results = [result]


@DIALECT.reads("constant")
def read_constant(reader: Reader, op: Draft) -> None:
    op.attributes |= reader.dictionary()
    start = reader.offset
    op.attributes["value"], type = reader.attribute_and_type()
    if type is None:
        raise reader.error("expected a constant and its type", start)
    op.results = [type]


@DIALECT.writes("constant")
def write_constant(printer: Printer, op: Operation) -> str:
    require_shape(op, operands=0, results=1)
    value = op.attributes.get("value")
    if (
        not isinstance(value, IntegerAttr | FloatAttr | DenseElements)
        or value.type != op.results[0].type
    ):
        raise NoCustomForm
    return f"{printer.attributes(op, ['value'])} {print_attribute(value)}"
