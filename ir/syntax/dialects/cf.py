from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.operation import Value
from mlir_prove.ir.syntax.clauses import STRING, Integers
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.elements import integer_constant
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.types import I32, IntegerType, VectorType

DIALECT = Dialect()

DIALECT.declare("assert", "condition=i1", "%condition, $msg attrs", msg=STRING)
DIALECT.declare("br", "values*", "successor(?(%values : type(values))?) attrs")
DIALECT.declare(
    "cond_br",
    "condition=i1 yes* no*",
    "%condition(? weights($branch_weights)?), successor(?(%yes : type(yes))?),"
    " successor(?(%no : type(no))?) attrs",
    branch_weights=Integers(I32),
)


@DIALECT.reads("switch")
def read_switch(reader: Reader, op: Draft) -> None:
    flag = reader.value(reader.use(), reader.colon().type())
    if not isinstance(flag.type, IntegerType) or flag.type.width == 0:
        raise op.invalid("needs an integer to switch on")
    reader.expect(",")
    reader.expect("[")
    reader.expect_word("default")
    default = _destination(reader, op)
    labels, cases = [], []
    while reader.accept(","):
        labels.append(reader.integer(max(flag.type.width + 1, 64)))
        cases.append(_destination(reader, op))
    reader.expect("]")
    op.attributes |= reader.dictionary()
    op.set_segments([flag], default, [value for case in cases for value in case])
    op.attributes["case_operand_segments"] = DenseArray(I32, tuple(map(len, cases)))
    if labels:
        op.attributes["case_values"] = integer_constant(
            labels, VectorType((len(labels),), flag.type)
        )


def _destination(reader: Reader, op: Draft) -> list[Value]:
    reader.expect(":")
    op.successors.append(reader.successor())
    if not reader.accept("("):
        return []
    values = reader.typed_values()
    reader.expect(")")
    return values
