"""The index dialect."""

from mlir_prove.ir.attributes import DialectAttr, IntegerAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.verifier.kinds import ANY_INTEGER, BOOLEAN, INDEX, either
from mlir_prove.ir.verifier.rules import ops, require, rule, same_type

_BINARY = """
    add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu
    shl shrs shru and or xor
"""
_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
_CASTABLE = either(ANY_INTEGER, INDEX)

rule(ops("index", _BINARY), [INDEX] * 2, [INDEX])
rule("index.sizeof", [], [INDEX])


@rule("index.constant", [], [INDEX])
@rule("index.bool.constant", [], [BOOLEAN])
def _constant(op: Operation) -> None:
    same_type(op, "its value", op.attribute("value", IntegerAttr).type, op.results[0].type)


@rule("index.cmp", [INDEX] * 2, [BOOLEAN])
def _compare(op: Operation) -> None:
    words = (op.attribute("pred", DialectAttr).body or "").split()
    require(op, words and words[-1] in _PREDICATES, "has an unknown predicate")


@rule(ops("index", "casts castu"), [_CASTABLE], [_CASTABLE])
def _cast(op: Operation) -> None:
    differ = INDEX.admits(op.operands[0].type) != INDEX.admits(op.results[0].type)
    require(op, differ, "must cast between an index and an integer")
