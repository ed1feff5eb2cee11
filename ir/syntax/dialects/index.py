from mlir_prove.ir.attributes import DialectAttr
from mlir_prove.ir.syntax.clauses import Choice, Integer
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.types import I1, INDEX

DIALECT = Dialect()

DIALECT.declare(
    "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu"
    " shl shrs shru and or xor",
    "lhs rhs -> result",
    "%lhs, %rhs attrs",
)
DIALECT.declare("casts castu", "in -> out", "%in attrs : type(in) to type(out)")
DIALECT.declare(
    "cmp",
    "lhs rhs -> result=i1",
    "$pred(%lhs, %rhs) attrs",
    pred=Choice(
        "eq ne slt sle sgt sge ult ule ugt uge", held_as=DialectAttr("index", "cmp_predicate")
    ),
)
DIALECT.declare("constant", "-> result", "attrs $value", value=Integer(INDEX))
DIALECT.declare("bool.constant", "-> result=i1", "attrs $value", value=Choice("false true", I1))
DIALECT.declare("sizeof", "-> result", "attrs")
